# `dev` and `test` need only Go. Other targets name the program that they lack.

MODULES := . tools
TAGS := cluster,independent,install,schemathesis,emulator,opensearch,soak
LAMBDA_ARCH ?= arm64
SEEDS ?= 1000
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
COMPOSE ?= docker compose
SAM_SETTINGS := bin/sam-settings/metadata.json
NODE_MODULES := tools/site/node_modules/.package-lock.json
SITE_SCRIPT := npm run --silent --prefix tools/site
TSC := node tools/site/node_modules/typescript-7/bin/tsc
BIOME := tools/site/node_modules/.bin/biome check --error-on-warnings --config-path tools/site functions/web/site
BROWSER_MODULES := tools/browser/node_modules/.package-lock.json
BROWSER_BIOME := cd tools/browser && ../site/node_modules/.bin/biome check --error-on-warnings

get.golangci-lint := micromamba install -c conda-forge golangci-lint
get.valkey-server := micromamba install -c conda-forge valkey-server
get.opensearch := micromamba install -c conda-forge opensearch
get.moto_server := pip install "moto[dynamodb]" flask flask-cors
get.ministack := pip install ministack aws-sam-translator
get.cfn-lint := pip install cfn-lint
get.sam := pip install aws-sam-cli
get.schemathesis := pip install schemathesis
get.docker := install Docker, with its compose plugin
get.npm := install Node.js 20 or later
get.wrk := apt install wrk, or brew install wrk

.PHONY: help dev dist localstack-deploy localstack-schedules localstack-smoke localstack-down lint-compose test-api test-install unused-grants test test-race build-race test-independent test-ministack test-cluster test-lambda test-search test-stripe test-browser soak simulate mutants faults faults-small bench bench-wide bench-catalogue lint lint-go lint-modules lint-template lint-site lint-browser format-site format-browser node-modules bundles generate tidy

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

dev: bundles ## Run the whole system on embedded stores; ARGS="--addr 127.0.0.1:9000" passes flags
	@go build -o bin/seckill ./cmd/seckill
	@exec bin/seckill dev $(ARGS)

dist: ## Build release archives in dist/release; PLATFORMS=linux/arm64 picks some, and VERSION names them
	tools/dist.sh $(PLATFORMS)

localstack-deploy: need-docker need-sam ## Start LocalStack, Valkey and OpenSearch in Docker, and deploy into them
	localstack/compose.sh deploy

localstack-schedules: ## Fire that stack's schedules, until Ctrl-C
	go run ./cmd/seckill fire-schedules --aws-endpoint http://127.0.0.1:4566

localstack-smoke: need-sam ## Rehearse a small sale on that stack
	localstack/compose.sh smoke

localstack-down: ## Remove those containers, and all their data
	$(COMPOSE) --file localstack/docker-compose.yml down --volumes

test: ## Run the tests that need only Go
	go test ./...
	go test -C tools ./mutants ./templates

test-race: ## Run them, but for those of sheer volume, under the race detector, which needs a C compiler
	CGO_ENABLED=1 go test -race -short -parallel 6 ./...

build-race:
	CGO_ENABLED=1 go build -race ./...

store-suites = $(shell go list -tags independent -f '{{.ImportPath}} {{join .TestImports " "}} {{join .XTestImports " "}}' ./... \
	| awk '/ seckill\/localstack\/stacktest( |$$)/ { print $$1 }')

# One package at a time: moto is not thread-safe.
on-stores = go build -C tools -o ../bin/with-$(1) ./withstores && bin/with-$(1) $(1) go test -tags independent -short -count 1 -p 1 $(2)

test-independent: need-valkey-server need-moto_server ## Run the store suites on Valkey and moto
	$(call on-stores,moto,$(store-suites))

test-ministack: need-valkey-server need-ministack ## Run the scenarios and the tests of repair on Valkey and ministack
	$(call on-stores,ministack,./localstack/scenario ./shared/repair)

test-cluster: need-valkey-server ## Run sales on a Valkey cluster with TLS, through failovers
	go test -C tools -tags cluster -count 1 ./cluster

test-lambda: need-valkey-server need-sam need-ministack $(SAM_SETTINGS) ## Run `sam build`, each function under Lambda's emulator, and `sam deploy` into ministack
	go test -C tools -tags emulator -count 1 ./lambdas

test-search: need-opensearch ## Test search on a real OpenSearch, and `seckill dev --opensearch`
	go test -C tools -tags opensearch -count 1 ./searching

test-stripe: ## Check the shape of each call to Stripe against stripe-mock
	go test -C tools -tags emulator -count 1 ./stripemock

test-api: need-schemathesis ## Send generated requests to `seckill dev`; ARGS="-v -seed 2 -examples 200" sends more
	go test -C tools/apifuzz -tags schemathesis -count 1 -timeout 30m $(ARGS)

test-install: ## Run a released and an installed binary of the last commit, with their checkout deleted
	go test -C tools -tags install -count 1 ./install

unused-grants: ## List what the functions' roles allow and no test has used
	@mkdir -p bin && rm -f bin/grants
	SECKILL_TEST_GRANTS=$(CURDIR)/bin/grants $(MAKE) test test-search GOFLAGS="$(GOFLAGS) -count=1"
	@awk '{ used[$$2 " " $$3 " " $$4] += $$1 == "true" } END { for (grant in used) if (!used[grant]) print grant }' bin/grants | sort

test-browser: $(BROWSER_MODULES) ## Drive the storefront and the console in Chromium; ARGS=console/ or ARGS="-g refund" picks some
	tools/browser/node_modules/.bin/playwright test --config tools/browser $(ARGS)

soak: need-valkey-server simulate ## Run the simulation's 1,000 seeds, a line of 100,000, and a rush of 100,000 on real processes
	go test -C localstack/simulation -timeout 30m -v -run Crowd -entrants 100000
	go test -C localstack/simulation -timeout 30m -v -run ColdRush -buyers 100000
	go test -C tools -tags soak -count 1 -timeout 30m -p 1 -v ./servers ./soak

faults: need-valkey-server ## Break real processes in the middle of a rush, and print what each fault cost; ARGS=--help
	go run -C tools ./faulttable $(ARGS)

faults-small: ## Test the fault table's judge, and run the table at a tenth of its size
	go test -C tools ./faulttable
	$(MAKE) faults ARGS="--buyers 1500 --stock 500 --concurrency 32"

simulate: ## Run the simulation's seeds from 1 to SEEDS; SEED=7 prints the trace of one
	go test -C localstack/simulation -timeout 30m -run '^TestSeeds$$' $(if $(SEED),-seed $(SEED),-seeds $(SEEDS))

mutants: ## Take each guard out of the product in turn, and see the simulation fail; ARGS=--help
	go run -C tools ./mutants $(ARGS)

bench: need-valkey-server need-wrk ## Measure each path as a share of a bare net/http server; ARGS=--help
	go run -C tools ./bench $(ARGS)

bench-wide: need-valkey-server ## Time all else that people call, at a usual size and ten times that; ARGS=--help
	go run -C tools ./bench/wide $(ARGS)

bench-catalogue: need-valkey-server need-opensearch ## Time listing and searching 10,000 products; ARGS=--help
	go run -C tools ./bench/catalogue $(ARGS)

lint: lint-go lint-modules lint-template lint-compose lint-site lint-browser ## Check the code, the modules, the template, the pages and their tests

lint-go: need-golangci-lint
	for module in $(MODULES); do (cd $$module && go vet -tags $(TAGS) ./... && golangci-lint run) || exit; done

lint-modules:
	for module in $(MODULES); do go mod tidy -C $$module -diff || exit; done

lint-template: need-cfn-lint need-sam $(SAM_SETTINGS)
	cfn-lint template.yaml infra/*.yaml
	sam validate --lint --region us-east-1

# Under make, the SAM CLI neither reports its use nor looks for a newer release.
export SAM_CLI_TELEMETRY := 0
export __SAM_CLI_APP_DIR := $(abspath $(dir $(SAM_SETTINGS)))
$(SAM_SETTINGS):
	@mkdir -p $(@D) && echo '{"lastVersionCheck": 4102444800.0}' > $@

lint-compose:
	$(COMPOSE) --file localstack/docker-compose.yml config --quiet

lint-site: $(NODE_MODULES)
	$(SITE_SCRIPT) check-api-types || { echo 'To bring tools/site/openapi.d.ts up to date: make generate' >&2; exit 1; }
	$(TSC) --project tools/site
	$(BIOME)

format-site: $(NODE_MODULES) ## Format the pages' scripts and styles
	$(BIOME) --write
	$(MAKE) bundles

# The browser tests are checked with the pages' TypeScript and Biome, so that there is one version of each.
# Oxlint finds a missing `await`, which Biome cannot see through Playwright's types.
lint-browser: node-modules
	$(TSC) --project tools/browser
	$(BROWSER_BIOME)
	cd tools/browser && node_modules/.bin/oxlint --type-aware --allow all --deny typescript/no-floating-promises

format-browser: node-modules ## Format the browser tests
	$(BROWSER_BIOME) --write

node-modules: $(NODE_MODULES) $(BROWSER_MODULES)

%/node_modules/.package-lock.json: %/package-lock.json | need-npm
	npm ci --prefix $* --ignore-scripts --no-audit --no-fund

bundles: ## Bundle the pages' sources into functions/web/dist
	@go generate ./functions/web

generate: bundles $(NODE_MODULES) ## Rewrite the generated files
	go test . -run OpenAPI -update
	$(SITE_SCRIPT) api-types
	go test ./docs/docstest ./cmd/seckill ./cmd/seckill/capacity -run Docs -update

tidy: ## Tidy both modules; tools/go.mod follows the versions in go.mod
	for module in $(MODULES); do go mod tidy -C $$module || exit; done

# `sam build` calls build-BuyFunction and so on, with ARTIFACTS_DIR set, by way of infra/ARCHITECTURE/Makefile.
build-%Function:
	CGO_ENABLED=0 GOOS=linux GOARCH=$(LAMBDA_ARCH) go build -tags lambda.norpc -trimpath -ldflags '-s -w' \
		-o "$(or $(ARTIFACTS_DIR),dist/$*Function)/bootstrap" ./functions/$$(echo $* | tr '[:upper:]' '[:lower:]')/lambda

need-%:
	@command -v $* >/dev/null || { echo 'This needs $* on PATH. To get it: $(get.$*)' >&2; exit 1; }
