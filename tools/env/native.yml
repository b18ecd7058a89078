# Everything that builds and runs the library, the command line and the tests.
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler=2.0.0
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - pkg-config=0.29.2
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.341.0
  - libvulkan-headers=1.4.341.0
  - mesa-lavapipe=26.2.3 # [linux]
  - patchelf=0.19.2 # [linux]
  - sdl3=3.4.12
  - imgui=1.92.8
  - font-ttf-ubuntu=0.83
  - assimp=6.0.5
  - openvdb=13.0.0
  - tbb-devel=2023.1.0
  - libboost-headers=1.91.0
  - libpng=1.6.59
  - zlib=1.3.2
  - openexr=3.4.15
  - ffmpeg=8.1.2
  - openmpi=5.0.11 # [unix]
  - cmocka=2.0.1
  - nodejs=26.10.0
