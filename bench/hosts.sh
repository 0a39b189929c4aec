#!/usr/bin/env bash
# Solves a position on three network hosts with Open MPI over TCP, and cuts a host off in mid-run.
# The hosts are network namespaces of this machine, joined only to each other. It fails unless every
# rank ends, the error names the lost rank, and the same command then finishes with a valid proof.
#
#   bench/hosts.sh [DELAY_MS [GAME POSITION]]    by default 10 sprouts 27
#
# It must run as root, and needs the packages iproute2, procps, vde-switch and vde-wirefilter. The delay is
# added in each direction to the link of rank 0. The position must take some seconds to solve.
#
# PENCIL_RANK_TIMEOUT is 3s here unless it is set. mpirun itself waits for the lost host until TCP
# gives up, so the hosts' net.ipv4.tcp_retries2 is TCP_RETRIES, by default 5. Linux's own is 15.
set -euo pipefail
pencil=$(readlink -f "${PENCIL:-$(dirname "$0")/../build/pencil}")
delay=${1:-10}
solve=(solve "${2:-sprouts}" "${3:-27}" --threads 1 --memory 256M --json --quiet)
timeout=${PENCIL_RANK_TIMEOUT:-3s}
prefix=pencil$$
subnet=10.77.0
folder=$(mktemp -d)

fail() {
  echo "FAILED: $*" >&2
  cat "$folder/err" >&2
  exit 1
}

end_processes() { ip netns pids "$prefix-$1" | xargs --no-run-if-empty kill -KILL 2>/dev/null || true; }

clean_up() {
  for name in 1 2 3 switch; do
    end_processes "$name"
    ip netns delete "$prefix-$name" || true
  done
  rm -rf "$folder"
}

on_switch() { ip netns exec "$prefix-switch" "$@"; }

# Host N runs rank N - 1. Host 1 has a bridge of its own, which wirefilter joins to the others'.
make_network() {
  ip netns add "$prefix-switch"
  for side in near far; do
    on_switch ip link add "$side" up type bridge
    on_switch ip tuntap add "tap-$side" mode tap
    on_switch ip link set "tap-$side" master "$side" up
  done
  for host in 1 2 3; do
    ip netns add "$prefix-$host"
    on_switch ip link add "port$host" type veth peer name eth0 netns "$prefix-$host"
    on_switch ip link set "port$host" master "$( ((host == 1)) && echo near || echo far)" up
    ip -n "$prefix-$host" address add "$subnet.$host/24" dev eth0
    ip -n "$prefix-$host" link set eth0 up
    ip -n "$prefix-$host" link set lo up
    ip netns exec "$prefix-$host" sysctl --quiet "net.ipv4.tcp_retries2=${TCP_RETRIES:-5}"
  done
  on_switch vde_switch --daemon --hub --tap tap-near --sock "$folder/hub"
  on_switch setsid -f sh -c "sleep infinity | wirefilter -v $folder/hub:tap://tap-far -d $delay" \
    >"$folder/wirefilter" 2>&1

  # mpirun calls this in place of ssh. Like ssh, it passes on no environment. Unlike ssh, it would
  # tell mpirun when the daemon ends, so it detaches the daemon.
  cat >"$folder/enter" <<EOF
#!/bin/sh
host=\${1##*.}
shift
exec ip netns exec $prefix-\$host unshare --uts env -i PATH="$PATH" HOME="$folder" \\
  setsid -f sh -c "hostname host\$host; \$*" </dev/null >>"$folder/daemons" 2>&1
EOF
  chmod +x "$folder/enter"
}

run_ranks() {
  PENCIL_RANK_TIMEOUT=$timeout timeout --kill-after 5 1500 \
    ip netns exec "$prefix-1" unshare --uts sh -c 'hostname host1; exec "$@"' sh \
    mpirun --allow-run-as-root --bind-to none --host "$subnet.1,$subnet.2,$subnet.3" \
    --mca plm_rsh_agent "$folder/enter" --mca plm_rsh_no_tree_spawn 1 --mca pml ob1 \
    --mca btl self,tcp --mca btl_tcp_if_include eth0 --mca oob_tcp_if_include eth0 \
    "$pencil" "${solve[@]}" "$@" </dev/null >"$folder/out" 2>"$folder/err"
}

field() { sed -nE "s/.*\"$1\":\"?([^,\"}]*).*/\1/p"; }
stored() { "$pencil" db info "$1" --json 2>/dev/null | field results || true; }

has_ranks() {
  local process
  for process in $(for host in 1 2 3; do ip netns pids "$prefix-$host"; done); do
    [[ $(readlink "/proc/$process/exe") != "$pencil" ]] || return 0
  done
  return 1
}

# cut_off HOST RANKS: the error must name a rank that matches the pattern RANKS.
cut_off() {
  local store=$folder/cut$1.db status=0 results
  run_ranks --db "$store" &
  local launcher=$!
  # Rank 0 stores a few results by itself, so this waits for many more.
  until results=$(stored "$store") && ((${results:-0} > 1000)); do
    kill -0 "$launcher" 2>/dev/null || fail "the run ended before host $1 was cut off"
    sleep 0.2
  done
  # The host's link stays up, so it gets no sign that its packets are dropped.
  local bridge
  bridge=$(basename "$(on_switch readlink "/sys/class/net/port$1/master")")
  on_switch ip link set "port$1" nomaster
  local start=$SECONDS
  while has_ranks; do
    ((SECONDS - start < 300)) || fail "a rank is still running"
    sleep 0.2
  done
  echo "Host $1 was cut off, and every rank had ended after $((SECONDS - start)) s."
  grep -E "rank $2 on host. has been silent" "$folder/err" || fail "the error names no rank"
  wait "$launcher" || status=$?
  ((status == 4)) || fail "the status is $status"
  echo "mpirun ended with status 4 after $((SECONDS - start)) s. The store holds $(stored "$store") results."

  for host in 1 2 3; do end_processes "$host"; done
  on_switch ip link set "port$1" master "$bridge"
  for host in 1 2 3; do ip -n "$prefix-$host" neighbour flush all; done
  run_ranks --db "$store" --proof "$folder/proof" || fail "the run did not resume"
  [[ $("$pencil" check "$folder/proof" --json --quiet | field outcome) == "$outcome" ]] ||
    fail "the certificate does not prove the outcome"
  echo "It resumed: $outcome, with a certificate that checks."
}

trap clean_up EXIT
make_network
run_ranks || fail "the undisturbed run failed"
outcome=$(field outcome <"$folder/out")
echo "Three hosts, with $delay ms of delay each way: $outcome, in $(field jobs <"$folder/out") jobs."
cut_off 3 2
cut_off 1 '[12]'
