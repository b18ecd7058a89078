# A thin front for CMake. The first call installs the pinned tools into .env/.
export PATH := $(CURDIR)/.env/native/bin:$(PATH)

.PHONY: all setup generate portable clean

all: build/build.ninja
	cmake --build build --target hearthglass_cli

setup:
	@tools/setup native

build/build.ninja: | setup
	cmake --preset release

node_modules/.package-lock.json: package.json | setup
	npm ci

generate: node_modules/.package-lock.json
	node tools/layouts.ts

portable: setup
	cmake --preset portable
	cmake --build build/portable-build --target hearthglass_cli
	tools/bundle build/portable-build/hearthglass build/portable

clean:
	rm -rf build out web/dist

include web/web.mk
