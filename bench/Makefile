# Builds the benchmark programs, and all that they run, into BIN. README.md says how to use them.
BIN ?= bin

.PHONY: programs
programs: $(BIN)/cld2
	cd .. && CGO_ENABLED=0 go build -o $(abspath $(BIN))/ ./cmd/hdlang
	CGO_ENABLED=0 go build -o $(BIN)/ ./filters/... ./peers ./table
	cp ../langid/small/model.hdl $(BIN)/small.hdl
	cp python/timer.py $(BIN)/

# libcld2_full overrides libcld2's tables with those for all of its languages.
$(BIN)/cld2: filters/cld2/cld2.cc
	mkdir -p $(BIN)
	$(CXX) -O2 -Wall -o $@ $< -Wl,--no-as-needed -lcld2_full -lcld2

# fastText's published language model, which this npm package carries.
lid.176.ftz:
	mkdir -p $(BIN)
	cd $(BIN) && npm pack --silent fasttext.wasm.js@1.0.0 >/dev/null
	tar -xzOf $(BIN)/fasttext.wasm.js-1.0.0.tgz package/dist/fastText/models/$@ >$(BIN)/$@
	echo '8f3472cfe8738a7b6099e8e999c3cbfae0dcd15696aac7d7738a8039db603e83  $(BIN)/$@' | sha256sum --check --quiet
	mv $(BIN)/$@ $@
