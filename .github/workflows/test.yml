name: test
on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # These runners have no GPU and no software adapter, so they build the library and check what needs no device.
  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: make
      - run: build/hearthglass check everything

  windows:
    runs-on: windows-2025
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v4
      - run: '& "$env:CONDA\Scripts\conda.exe" create --yes --prefix .env --override-channels --channel conda-forge wgpu-native=27.0.4.0 webgpu-headers'
      - run: cmake -S . -B build -T ClangCL -DHG_APPS=OFF "-DCMAKE_PREFIX_PATH=$pwd/.env/Library"
      - run: cmake --build build --config Release
