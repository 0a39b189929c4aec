#!/usr/bin/env bash
# Solves one position under mpirun with each number of ranks, on one thread a rank, and prints a row
# for each. The load is rank 0's processor time for jobs and messages, as a share of one rank's time.
#
#   bench/cluster.sh "RANKS..." GAME POSITION [FLAG...]    such as "1 2 32" sprouts 33 --memory 350M
set -euo pipefail
pencil=${PENCIL:-$(dirname "$0")/../build/pencil}

field() { sed -nE "s/.*\"$1\":\"?([^,\"}]*).*/\1/p" <<<"$json"; }

echo '| ranks | outcome | seconds | nodes | coordinator, s | load |'
echo '|---:|---|---:|---:|---:|---:|'
for ranks in $1; do
  json=$(mpirun --oversubscribe --bind-to none -n "$ranks" \
    "$pencil" solve "${@:2}" --threads 1 --json --quiet </dev/null) || true
  # With more ranks than cores, a rank has only its share of the time.
  awk -v ranks="$ranks" -v cores="$(nproc)" -v seconds="$(field seconds)" \
    -v busy="$(field coordinator_seconds)" -v outcome="$(field outcome)$(field limit)" \
    -v nodes="$(field nodes)" 'BEGIN {
      each = ranks < cores ? seconds : seconds * cores / ranks
      printf "| %d | %s | %.1f | %s | %.2f | %.1f%% |\n", ranks, outcome, seconds, nodes, busy, 100 * busy / each
    }'
done
