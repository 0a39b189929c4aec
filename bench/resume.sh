#!/usr/bin/env bash
# Solves a position with a store in one run, and then again in runs that are each stopped after a
# tenth of that time. It prints a row that compares their nodes. With SIGNAL=KILL the runs are
# killed instead, and the row compares their times.
#
#   bench/resume.sh GAME POSITION [FLAG...]    such as mnk 8,4,4 --threads 1
set -euo pipefail
pencil=${PENCIL:-$(dirname "$0")/../build/pencil}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

field() { grep -oE "\"$1\":\"?[^,\"}]*" <<<"$json" | head -n 1 | sed -E 's/.*:"?//'; }
calculate() { awk "BEGIN { print $1 }"; }

json=$("$pencil" solve "$@" --db "$folder/whole.db" --json --quiet)
outcome=$(field outcome) whole_nodes=$(field nodes) whole_seconds=$(field seconds)
slice=$(calculate "$whole_seconds / ${RUNS:-10}")

runs=0 nodes=0 SECONDS=0
for ((status = 1; status != 0; ++runs)); do
  command=("$pencil" solve "$@" --db "$folder/cut.db" --json --quiet)
  status=0
  if [[ -n ${SIGNAL:-} ]]; then
    json=$(timeout --foreground --signal "$SIGNAL" "$slice" "${command[@]}") || status=$?
  else
    json=$("${command[@]}" --time "$slice") || status=$?
    nodes=$((nodes + $(field nodes)))
  fi
  ((runs < 200)) || { echo "the runs are too short to make progress" >&2 && exit 1; }
  ((status == 0 || status == 3 || status >= 124)) || exit "$status"
done
[[ $(field outcome) == "$outcome" ]] || { echo "the outcomes differ" >&2 && exit 1; }

if [[ -n ${SIGNAL:-} ]]; then
  echo "| $* | $whole_seconds s | $runs runs | $SECONDS s |"
else
  printf '| %s | %s | %s | %s | %.2f |\n' "$*" "$whole_nodes" "$runs" "$nodes" \
    "$(calculate "$nodes / $whole_nodes")"
fi
