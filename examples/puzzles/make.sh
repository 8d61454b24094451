#!/bin/sh
# Composes the collections beside this file, or in the folder given.
set -eu
cd "${1:-$(dirname "$0")}"

for game in simple suits pasture; do
    huandoku compose --game $game --varied --count 12 --seed 1 --time-limit 0 --json > $game.jsonl
done

four() { huandoku compose --count 4 --seed 1 --time-limit 0 --json "$@"; }

{
    four --theme double-threat --size 6 --players 3
    four --theme waiting-move --size 6 --players 4
    four --theme opened-line --no-duals
    four --theme revival --game suits --size 6
    four --theme raid --game pasture --size 4 --players 3
} > themes.jsonl
