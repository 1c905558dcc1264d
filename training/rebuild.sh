#!/usr/bin/env bash
# Rebuilds the four networks in vision/ on Debian 12. docs/training.md says what it takes.
set -euo pipefail
cd "$(dirname "$0")/.."

as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
cut -d' ' -f1 training/fonts.txt | xargs $as_root apt-get install -y -qq --no-install-recommends

python3 -m venv .venv-training
.venv-training/bin/pip install --quiet torch==2.13.0 onnx --editable .

# One core each. Keeping freed memory spares PyTorch a page fault for every batch.
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=2000000000
printf '%s\n' cell grid board wall | xargs -P 2 -I NETWORK .venv-training/bin/python -u -m training NETWORK "$@"
