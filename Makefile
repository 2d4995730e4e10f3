# Vector code is chosen by CPU at run time; a plain `go build` takes the portable path.
VECTOR  := GOEXPERIMENT=simd
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD   := -trimpath -ldflags "-s -w -X carlo/ui/cli.version=$(VERSION)"
LINT_VERSION := v2.15.0
LINT    := $(CURDIR)/.tools/golangci-lint-$(LINT_VERSION)

.PHONY: run build install test lint bench pictures dist

run: build
	@./carlo

build:
	$(VECTOR) CGO_ENABLED=0 go build $(BUILD) -o carlo .

install:
	$(VECTOR) CGO_ENABLED=0 go install $(BUILD) .
	@echo "carlo is installed as $$(go list -f '{{.Target}}' .)"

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

PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

# One archive for each platform, in dist/. Also needs tar, zip and shasum.
dist: build
	rm -rf dist && mkdir -p dist/completions
	for shell in bash zsh fish; do ./carlo completion $$shell > dist/completions/carlo.$$shell; done
	./carlo completion powershell > dist/completions/carlo.ps1
	set -e; for platform in $(PLATFORMS); do \
		name=carlo-$(VERSION)-$$platform; mkdir -p dist/$$name/docs; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(VECTOR) CGO_ENABLED=0 go build $(BUILD) -o dist/$$name/ .; \
		cp -R README.md CHANGELOG.md dist/completions dist/$$name; cp docs/*.md dist/$$name/docs; \
		case $$platform in windows*) (cd dist && zip -qr $$name.zip $$name);; *) tar -C dist -czf dist/$$name.tar.gz $$name;; esac; \
		rm -r dist/$$name; \
	done
	rm -r dist/completions && cd dist && shasum -a 256 carlo-* > SHA256SUMS

# The animations in the README.
pictures:
	go run ./docs/pictures

$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@
