# The page and the npm package. The Makefile includes this.
.PHONY: web web-wasm web-build web-package test-web

EMSCRIPTEN := PATH="$(PATH):$(CURDIR)/.env/web/bin"
VITE := node_modules/.bin/vite --config web/vite.config.ts

# The native tools come first on PATH, so that cmake and node are the pinned ones.
web-wasm: $(PACKAGES) | setup
	@tools/setup web
	@test -f build/web/build.ninja || env -u CC -u CXX -u CFLAGS -u LDFLAGS $(EMSCRIPTEN) .env/web/bin/emcmake \
		cmake -S . -B build/web -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2
	$(EMSCRIPTEN) cmake --build build/web --target hearthglass_web

# Serves on loopback. With LAN=1 it serves HTTPS to the local network, which headsets need.
web: web-wasm
	$(VITE)

web-build: web-wasm
	$(VITE) build

web-package: web-wasm
	$(VITE) build --mode package
	node_modules/.bin/tsc --project web/lib

# The tests compare the page with the native program, so they need that too.
test-web: web-build web-package all
	node --test --test-isolation=none --test-concurrency=1 --test-timeout=600000 \
		--test-reporter=spec --test-reporter-destination=stdout \
		--test-reporter=junit --test-reporter-destination=build/test-web.xml "web/tests/*.test.ts"
