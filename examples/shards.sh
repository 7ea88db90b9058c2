#!/usr/bin/env bash
# Proves a shortest solution of one board on many machines, with GNU parallel and jq.
#
#   examples/shards.sh BOARD SHARDS FOLDER [OPTION OF PARALLEL]...
#   examples/shards.sh board.txt 256 run --sshlogin 1/host-a,1/host-b
#
# GOAL names the goal, and SLIDETAB the command on every host. After a failure, run the same
# line again: finished shards are kept in FOLDER, and only the others are searched.
set -euo pipefail
board=$1 shards=$2 folder=$3
shift 3
slidetab=${SLIDETAB:-slidetab}

first=$("$slidetab" solve "$board" --goal "${GOAL:-standard}" --json --within 0)
[ "$(jq -s length <<<"$first")" = 1 ] || { echo "give one board" >&2 && exit 2; }
[ "$(jq -r .status <<<"$first")" = too_far ] || { echo "$first" && exit; }

# From here on the boards are text, for a file may change, or differ between hosts.
board=$(jq -r .board <<<"$first") goal=$(jq -r .goal <<<"$first")
solve=("$slidetab" solve "$board" --goal "$goal" --json)

# The results of another question must never count toward this one.
mkdir -p "$folder"
question="$board to $goal in $shards shards"
[ -e "$folder/question" ] || echo "$question" >"$folder/question"
[ "$(cat "$folder/question")" = "$question" ] || { echo "$folder is in use" >&2 && exit 2; }

# All solutions have one parity, so the bound goes up by two.
for ((bound = $(jq .lower_bound <<<"$first"); ; bound += 2)); do
  mkdir -p "$folder/$bound"
  seq "$shards" | parallel --joblog "$folder/$bound.log" --resume-failed "$@" \
    --results "$folder/$bound/{}.shard" --quote \
    "${solve[@]}" --within "$bound" --shard "{}/$shards" >/dev/null || true

  # Only what each shard itself wrote counts, so a lost one is never taken for an empty one.
  results=$(for shard in $(seq "$shards"); do
    jq -cs 'select(length == 1)[0] | select(.status == "solved" or .status == "not_in_shard")' \
      "$folder/$bound/$shard.shard" 2>/dev/null || true
  done | jq -s .)
  if [ "$(jq length <<<"$results")" -ne "$shards" ]; then
    echo "at least $bound moves; some shards failed, so run this again" >&2
    exit 3
  fi
  jq -ce 'map(select(.status == "solved")) | min_by(.moves) | values
    | {board, goal, status, length, moves, optimal: true}' <<<"$results" && exit
  echo "no solution within $bound moves" >&2
done
