"""libFuzzer targets for the readers. `./run fuzz` runs them, and test_fuzz_inputs.py replays what they found."""
