"""Where a kernel runs: on this processor, or as WebAssembly in a browser."""
