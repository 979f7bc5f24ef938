"""Trains a small model on 6x6 puzzles with TRL's GRPO trainer.

They have no clue to spare, so filling each blank with its first candidate earns about nothing.

pip install sudolane trl
sudolane generate -n 2000 --size 6 --seed 1 -o puzzles.csv
sudolane export puzzles.csv -o data --layout chat
python examples/grpo.py data --steps 100
"""

import argparse

import torch
from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

from sudolane.rewards import all_or_nothing, partial_credit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", help="a folder made by `sudolane export --layout chat`")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--samples", type=int, default=8, help="completions for each puzzle")
    parser.add_argument("--max-tokens", type=int, default=256)
    parser.add_argument("--output", default="grpo")
    args = parser.parse_args()

    # The trainer samples its own completions, and passes the column `puzzle` on to the rewards.
    dataset = load_dataset("json", data_files=f"{args.data}/train.jsonl", split="train")
    config = GRPOConfig(
        args.output,
        max_steps=args.steps,
        num_generations=args.samples,
        per_device_train_batch_size=args.samples,
        max_completion_length=args.max_tokens,
        bf16=torch.cuda.is_available(),
        logging_steps=1,
        log_completions=True,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        args.model, [all_or_nothing, partial_credit], config, dataset.select_columns(["prompt", "puzzle"])
    )
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main()
