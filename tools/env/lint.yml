# The C linters. They need a different LLVM from the software adapter, so they live apart.
channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22.1.0
  - clang-format=22.1.0
  - clang=22.1.0
