#!/usr/bin/env bash
# Solves every start in the manual's tables without a certificate and with one, and checks that.
# It prints a row for each, and stops at the first that is not valid.
#
#   bench/certify.sh [PATTERN]    with a pattern, such as mnk, only the starts that match it
set -euo pipefail
pencil=${PENCIL:-$(dirname "$0")/../build/pencil}
proof=$(mktemp)
trap 'rm -f "$proof"' EXIT

starts() {
  printf 'sprouts %s\n' {1..26}
  printf 'sprouts %s --misere\n' {1..17}
  printf 'mnk %s\n' 3,3,3 4,4,4 5,5,4 6,6,5 7,7,6 9,6,6 3,4,3 6,5,4 3^3 8,4,4 9,4,4 7,7,5 7,8,5 4^3 \
    {5..8}^2 8^3 inf,inf,9
  printf 'qnim %s\n' {1..40}
  for rows in {1..6}; do
    for ((columns = rows; columns <= 6; ++columns)); do
      printf 'tactics %s\n' "${rows}x$columns --normal --nimber" "${rows}x$columns"
    done
  done
  echo 'tactics 6x6 --runs 1-6'
}

# Runs pencil, and sets `json` and `seconds`: the median of five runs, or one run if it is long.
measure() {
  local times=() start
  while ((${#times[@]} < 5)); do
    start=${EPOCHREALTIME/[.,]/}
    json=$("$pencil" "$@" --json --quiet </dev/null)
    times+=($((${EPOCHREALTIME/[.,]/} - start)))
    ((times[0] < 1500000)) || break
  done
  seconds=$(printf '%s\n' "${times[@]}" | sort -n | awk '{t[NR] = $1} END {printf "%.3f", t[int((NR + 1) / 2)] / 1e6}')
}

field() { sed -E "s/.*\"$1\":\"?([^,\"}]*).*/\1/" <<<"$json"; }

echo '| start | outcome | solve, s | with certificate, s | ratio | steps | bytes | check, s |'
echo '|---|---|---:|---:|---:|---:|---:|---:|'
starts | grep -e "${1:-}" | while read -ra start; do
  measure solve "${start[@]}"
  plain=$seconds
  measure solve "${start[@]}" --proof "$proof"
  row="| ${start[*]} | $(field outcome) | $plain | $seconds | $(awk "BEGIN {printf \"%.2f\", $seconds / $plain}")"
  row+=" | $(field proof_steps) | $(field proof_bytes)"
  measure check "$proof"
  echo "$row | $seconds |"
done
