# The browser compiler: 2 GB, so only the web targets install it.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
