#!/usr/bin/env bash
# Deploys template.yaml into the LocalStack of docker-compose.yml, or rushes what is deployed there.
set -euo pipefail
cd "$(dirname "$0")/.."

# Nothing here may reach a real account.
unset "${!AWS_@}"
export AWS_ENDPOINT_URL=http://127.0.0.1:4566 AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_DEFAULT_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true SAM_CLI_TELEMETRY=0

stack=(--stack-name seckill-localstack --region us-east-1)
secrets=.cache/localstack.env
if [[ ! -e $secrets ]]; then
  mkdir -p .cache
  random() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }
  (umask 077 && echo "export SECKILL_BUYER_SECRET=$(random) SECKILL_ADMIN_SECRET=$(random)" >$secrets)
fi
# shellcheck source=/dev/null
source $secrets

# LocalStack serves each API under a path that has its id.
url() {
  local id
  id=$(sam list stack-outputs "${stack[@]}" --output json | sed -n 's|.*https://\([a-z0-9]*\)\.execute-api\..*|\1|p')
  echo "$AWS_ENDPOINT_URL/_aws/execute-api/${id:?the stack is not deployed: run make localstack-deploy}/live"
}

case ${1-} in
deploy)
  architecture=Architecture=$([[ $(go env GOHOSTARCH) == arm64 ]] && echo arm64 || echo x86_64)
  docker compose --file localstack/docker-compose.yml up --detach --wait
  sam build
  sam deploy "${stack[@]}" --no-confirm-changeset --no-fail-on-empty-changeset \
    --parameter-overrides Target=local "$architecture" RedisUrl=redis://valkey:6379 RedisTimeout=3s OpenSearchUrl=http://opensearch:9200 \
    "LocalBuyerSecret=$SECKILL_BUYER_SECRET" "LocalAdminSecret=$SECKILL_ADMIN_SECRET"
  address=$(url)
  echo "Seckill runs at $address. For its secrets: source $secrets"
  ;;
smoke)
  address=$(url)
  # Each instance is a container, so the crowd is small.
  go run ./cmd/seckill rehearse --url "$address" --buyers 200 --stock 10 --concurrency 4 --patience 3m
  ;;
*)
  echo "usage: $0 deploy|smoke" >&2
  exit 2
  ;;
esac
