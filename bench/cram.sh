#!/usr/bin/env bash
# Solves the large boards of Cram and Tactics with certificates, and checks those. It prints a row
# for each. A run takes up to 11 GiB.
#
#   bench/cram.sh [PATTERN [TIME]]    only the starts that match, each within TIME (default: 10m)
set -euo pipefail
pencil=${PENCIL:-$(dirname "$0")/../build/pencil}
proof=$(mktemp)
trap 'rm -f "$proof"' EXIT

starts() {
  printf 'cram %s --nimber\n' 4x11 5x9 6x7 7x7 5x10 4x13 6x9 5x11 7x8 5x12 4x15 7x9
  printf 'cram %s --misere\n' 5x8 4x10 6x7 5x9 3x16 6x8 7x7
  printf 'tactics %s\n' 5x8 6x7 7x7
}

field() { sed -nE "s/.*\"$1\":\"?([^,\"}]*).*/\1/p" <<<"$json"; }

echo '| start | outcome | nimber | best move | nodes | with certificate, s | steps | bytes | check, s |'
echo '|---|---|---:|---|---:|---:|---:|---:|---:|'
starts | grep -E -e "${1:-}" | while read -ra start; do
  json=$("$pencil" solve "${start[@]}" --memory 11G --time "${2:-10m}" --proof "$proof" --json --quiet </dev/null) || true
  row="| ${start[*]}"
  for name in outcome nimber best_move nodes seconds proof_steps proof_bytes; do row+=" | $(field $name)"; done
  if [[ -n $(field proof_steps) ]]; then
    json=$("$pencil" check "$proof" --memory 11G --json --quiet </dev/null) || true
    [[ $(field valid) == true ]] && row+=" | $(field seconds) |" || row+=" | not checked: $(field limit)$(field error) |"
  else
    row+=" | stopped by $(field limit) |"
  fi
  echo "$row"
done
