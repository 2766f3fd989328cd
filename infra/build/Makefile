# `sam build` runs this from the repository's root. It cannot know which Architecture a later `sam deploy`
# will choose, so each function is built for both, and bootstrap starts the one that fits.
build-%Function:
	$(MAKE) --file Makefile $@ LAMBDA_ARCH=arm64 ARTIFACTS_DIR="$(ARTIFACTS_DIR)/aarch64"
	$(MAKE) --file Makefile $@ LAMBDA_ARCH=amd64 ARTIFACTS_DIR="$(ARTIFACTS_DIR)/x86_64"
	install -m 755 infra/build/bootstrap "$(ARTIFACTS_DIR)/bootstrap"
