#!/usr/bin/env bash
# Proves a shortest solution of one board on many machines, with GNU parallel and jq.
#
#   examples/shards.sh BOARD SHARDS FOLDER [OPTION OF PARALLEL]...
#   examples/shards.sh board.txt 256 run --sshlogin 1/host-a,1/host-b
#
# GOAL names the goal, and SLIDETAB the command on every host. After a failure, run the same
# line again: finished shards are kept in FOLDER, and only the others are searched.
set -euo pipefail

refuse() {
  echo "$1" >&2
  exit 2
}

[[ $# -ge 3 && -n $3 ]] || refuse "usage: $0 BOARD SHARDS FOLDER [OPTION OF PARALLEL]..."
board=$1 shards=$2 folder=$3
shift 3
slidetab=${SLIDETAB:-slidetab}
if ! [[ $shards =~ ^0*[1-9][0-9]{0,3}$ ]] || [ "$shards" -gt 4096 ]; then
  refuse "SHARDS is a number from 1 to 4096"
fi
[[ $folder = /* ]] || folder=./$folder

first=$("$slidetab" solve "$board" --goal "${GOAL:-standard}" --json --within 0)
[ "$(jq -s length <<<"$first")" = 1 ] || refuse "give one board"
[ "$(jq -r .status <<<"$first")" = too_far ] || { echo "$first" && exit; }

# From here on the boards are text, for a file may change, or differ between hosts.
board=$(jq -r .board <<<"$first") goal=$(jq -r .goal <<<"$first")
solve=("$slidetab" solve "$board" --goal "$goal" --json)

# The results of another question must never count toward this one.
mkdir -p "$folder"
question="$board to $goal in $shards shards"
kept=("$folder"/*/*.shard)
[[ -e $folder/question || -e ${kept[0]} ]] || echo "$question" >"$folder/question"
[ "$(cat "$folder/question")" = "$question" ] || refuse "$folder is in use"

# Prints the shards of this bound that have no result. Only what a shard itself wrote counts,
# so a lost one is never taken for an empty one.
unfinished() {
  for shard in $(seq "$shards"); do
    jq -s 'length == 1 and (.[0].status | . == "solved" or . == "not_in_shard")' \
      "$folder/$bound/$shard.shard" 2>/dev/null | grep -x true >/dev/null || echo "$shard"
  done
}

# All solutions have one parity, so the bound goes up by two.
for ((bound = $(jq .lower_bound <<<"$first"); ; bound += 2)); do
  mkdir -p "$folder/$bound"
  unfinished |
    parallel "$@" --tagstring {} --quote "${solve[@]}" --within "$bound" --shard "{}/$shards" |
    while read -r shard result; do
      echo "$result" >"$folder/$bound/$shard.shard"
    done || true
  if [ -n "$(unfinished)" ]; then
    echo "at least $bound moves; some shards failed, so run this again" >&2
    exit 3
  fi
  best=$(for shard in $(seq "$shards"); do cat "$folder/$bound/$shard.shard" || exit; done |
    jq -cs 'map(select(.status == "solved")) | min_by(.moves) | values
      | {board, goal, status, length, moves, optimal: true}')
  [ -z "$best" ] || { echo "$best" && exit; }
  echo "no solution within $bound moves" >&2
done
