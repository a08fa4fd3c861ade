CFLAGS = --target=wasm32 -ffreestanding -O0 -g
LDFLAGS = --no-entry --import-memory --initial-memory=65536 --max-memory=65536 --stack-first -z stack-size=14752

build/cart.wasm: build/bat.o build/main.o
	wasm-ld $(LDFLAGS) -o $@ $^

build/%.o: src/%.c $(wildcard src/*.h)
	mkdir -p build
	clang $(CFLAGS) -c -o $@ $<
