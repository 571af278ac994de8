#!/bin/sh
# A sharded export as a Slurm array job. docs/clusters.md has the whole recipe.
# Usage: sbatch export.sbatch FOLDER EXPORT-ARGUMENT...
#
#SBATCH --job-name=noisetile
#SBATCH --array=0-15
#SBATCH --cpus-per-task=8
#SBATCH --mem=2G
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

folder=$1
shift
mkdir -p "$folder"

# SHARDS is for an array that repeats only some tasks, as with --array=3,7.
exec noisetile export "$@" --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --threads "$SLURM_CPUS_PER_TASK" -o "$folder/$SLURM_ARRAY_TASK_ID.mbtiles"
