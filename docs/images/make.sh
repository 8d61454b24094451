#!/usr/bin/env bash
# Make every picture of the manual. The exit status of a "no" is 1, which is no failure here.
set -euo pipefail
cd "$(dirname "$0")"
draw() { huandoku "${@:2}" --svg "$1" >/dev/null || [ $? = 1 ]; }

draw line.svg show --players 2 --moves "r4c4 r1c9 r3c5 r9c1 r5c3"
draw revival.svg show --game suits --size 6 --players 3 \
  --moves "r2c6:s r1c1:s r1c3:s r3c1:r r4c3:s r5c5:p r5c2:r r6c4:p r3c6:p r4c5:p r2c5:r r6c2:s out out"
draw variation.svg winnable --players 4 --player 3 --moves "r4c4 r3c3 r6c6 r5c7"
draw openings.svg solve --players 2 --all-moves
draw reasons.svg winnable --size 6 --players 2 --moves "r3c3 r1c1 r4c5 r6c2 r1c2 r2c4" --why
draw review.svg review ../../examples/game.txt
draw ranking.svg analyse ../../examples/game.txt --ply 5 --time-limit 60
draw chart.svg simulate --game suits --games 1000
draw compare.svg compare --size 6 --vary players=3,4,6 --vary last_seat=plays-on,wins --playouts 300 --games 200
draw everyone-loses-simple.svg reach ../../examples/simple-everyone-loses.txt --ply 43 --where "over() and not won()"
draw everyone-loses-suits.svg reach ../../examples/suits-everyone-loses.txt --ply 45 --where "over() and not won()"
stuck="stuck(1) and not won()"
draw stuck-simple.svg find --where "$stuck" --least "pieces()"
draw stuck-suits.svg find --game suits --where "$stuck and pieces(1) == 8 and pieces() == 9"
draw stuck-pasture.svg find --game pasture --where "$stuck and pieces(1) == 20 and pieces(1, suit=metal) == 0 and pieces() == 23"
draw full-suits.svg find --game suits --where "not won()" --most "pieces()"
