#!/usr/bin/env bash
# Times Pencil beside a peer, as whole processes, one after the other, and prints a Markdown table.
#
#   bench/compare.sh GAME PEER_COMMAND...
#
# Each PEER_COMMAND is a command line, split at spaces, to which a position is appended. It must
# print "win" or "loss" first. The peer's time is the best of its commands. Pencil runs on one
# thread, and its time is the median of five runs.
set -euf -o pipefail
export LC_ALL=C

if (($# < 2)); then
  sed -n '2,8s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
game=$1
shift
root=$(cd "$(dirname "$0")/.." && pwd)

# Prints the seconds that a command takes, and fails unless its output matches the pattern.
timed() {
  local pattern=$1 start=$EPOCHREALTIME output
  shift
  output=$("$@" </dev/null) || true
  awk "BEGIN { print $EPOCHREALTIME - $start }"
  [[ $output =~ $pattern ]] || {
    echo "compare: '$*' printed '$output', which does not match $pattern" >&2
    return 1
  }
}

# Prints the peer's best time. A command that has run as long as an earlier one took is stopped.
peer_time() {
  local outcome=$1 position=$2 best=0 command seconds
  shift 2
  for command in "$@"; do
    # shellcheck disable=SC2086
    seconds=$(timed "^($outcome|stopped)" within "$best" $command "$position") || return
    best=$(awk "BEGIN { print ($best == 0 || $seconds < $best) ? $seconds : $best }")
  done
  echo "$best"
}
within() { timeout "$@" || { (($? == 124)) && echo stopped; }; }

cases=$("$root/scripts/run" bench "$game" --json |
  sed -n 's/.*"position":"\([^"]*\)".*"outcome":"\([a-z]*\)".*"nodes":\([0-9]*\).*/\1 \2 \3/p')
while read -r position outcome nodes; do
  peer=$(peer_time "$outcome" "$position" "$@")
  own=$(for _ in 1 2 3 4 5; do
    timed "\"$outcome\"" "$root/build/pencil" solve "$game" "$position" --threads 1 --json --quiet || exit
  done | sort -g | sed -n 3p)
  echo "$position $outcome $peer $own $nodes"
done <<<"$cases" | awk '
  BEGIN {
    print "| position | outcome | peer, s | Pencil, s | Pencil, nodes | ratio |"
    print "|---|---|---:|---:|---:|---:|"
  }
  {
    ratio = $3 / $4
    logs += log(ratio)
    if (NR == 1 || ratio < worst) worst = ratio
    gsub(/\|/, "\\|", $1)
    printf "| `%s` | %s | %.1f | %.3f | %d | %.0f |\n", $1, $2, $3, $4, $5, ratio
    fflush()
  }
  END { if (NR > 0) printf "\nGeometric mean %.0f, worst %.0f.\n", exp(logs / NR), worst }'
