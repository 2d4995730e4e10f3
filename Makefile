# Vector code is chosen by CPU at run time; a plain `go build` takes the portable path.
VECTOR  := GOEXPERIMENT=simd
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
BUILD   := -trimpath -ldflags "-s -w -X carlo/ui/cli.version=$(VERSION)"
LINT_VERSION := v2.15.0
LINT    := $(CURDIR)/.tools/golangci-lint-$(LINT_VERSION)

.PHONY: run build install test lint bench

run: build
	@./carlo

build:
	$(VECTOR) CGO_ENABLED=0 go build $(BUILD) -o carlo .

install:
	$(VECTOR) CGO_ENABLED=0 go install $(BUILD) .

test:
	go test ./...
	$(VECTOR) go test ./engine/...

lint: $(LINT)
	$(LINT) run ./...
	$(VECTOR) $(LINT) run ./engine/vec/...

# JOBS picks some of the jobs; PYTHON and RSCRIPT name the peers' interpreters.
bench: build
	CGO_ENABLED=0 go build $(BUILD) -o .tools/carlo-portable .
	go run ./bench $(JOBS)

$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@
