# The toolchain of the arm64 stage. CMAKE_FIND_ROOT_PATH names the folder with Bullet and GoogleTest for arm64.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
# Only Boost's headers are used, and they are the same for every processor.
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)
file(GLOB boost_headers_DIR /usr/lib/*/cmake/boost_headers-*)
# A processor that is common in phones. The default one has pointer authentication, which is slow to emulate.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu)
