#!/usr/bin/env bash
# The results files of `review` and `analyse`, made with the `huandoku` of commit 07933ea.
# Never remake them with a later one.
cd "$(dirname "$0")/results" || exit
stored() {
    huandoku "${@:2}" --output "$1.out.jsonl"
    echo "$1 ${*:2}" >> review-commands.txt
}
stored review review review.in.txt
stored review-hurried review review.in.txt --time-limit 0.002
stored review-chances review reviews.in.jsonl --seed 1 --playouts 200
stored review-files review review.in.txt --svg review.svg --puzzles missed.jsonl
stored analyse analyse review.in.txt --ply 5
stored analyse-seeded analyse reviews.in.jsonl --seed 1 --playouts 500
rm review.svg missed.jsonl
