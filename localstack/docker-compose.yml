# The stores and the Lambda runtime for `make localstack-deploy`. See docs/internals/testing.md.
name: seckill

services:
  localstack:
    # The last image that needs no account.
    image: localstack/localstack:4.14.0
    ports: ["127.0.0.1:4566:4566"]
    environment:
      DISABLE_EVENTS: "1"
      SKIP_SSL_CERT_DOWNLOAD: "1"
      # By default, a resource that it cannot make is reported as deployed.
      CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES: "0"
      # The functions' containers reach Valkey and OpenSearch by name.
      LAMBDA_DOCKER_NETWORK: seckill
    # It starts a container for each instance of a function.
    volumes: ["/var/run/docker.sock:/var/run/docker.sock"]

  valkey:
    image: valkey/valkey:9.1.0
    command: [valkey-server, --save, ""]
    ports: ["127.0.0.1:6379:6379"]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s

  opensearch:
    image: opensearchproject/opensearch:3.5.0
    ports: ["127.0.0.1:9200:9200"]
    environment:
      discovery.type: single-node
      cluster.routing.allocation.disk.threshold_enabled: "false"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      DISABLE_SECURITY_PLUGIN: "true"
      OPENSEARCH_JAVA_OPTS: -Xms512m -Xmx512m
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health"]
      interval: 5s
      retries: 36

networks:
  default:
    name: seckill
