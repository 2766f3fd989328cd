AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Seckill, a flash-sale engine

# This file is the only description of the system. `seckill dev` reads it too.

# None is NoEcho, which `sam deploy --guided` would not let stay empty. On AWS, none holds a secret.
Parameters:
  # The shop
  Currency:
    Type: String
    Default: USD
    AllowedPattern: "[A-Z]{3}"
    Description: ISO 4217 code of every price.
  PollSeconds:
    Type: Number
    Default: 2
    MinValue: 1
    MaxValue: 30
    Description: How often an open page reads a live sale, in whole seconds. Pages that are open follow a change.
  ShopName:
    Type: String
    Default: Seckill
    MinLength: 1
    MaxLength: 60
    Description: The name on the storefront and the console.
  LogoUrl:
    Type: String
    Default: ""
    AllowedPattern: "(https?://.+)?"
    MaxLength: 300
    Description: The https address of a square logo, shown beside the name and as the tab's icon.
  BrandColor:
    Type: String
    Default: "#c2410c"
    AllowedPattern: "#?([0-9a-fA-F]{3}){1,2}"
    Description: The colour of buttons and links, in hex. Text in it is shaded as far as reading needs.
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: "([^@ ]+@[^@ ]+)?"
    Description: Gets the alarms, once its owner has confirmed the subscription.

  # The edge
  PublicUrl:
    Type: String
    Default: ""
    AllowedPattern: "(https?://.*[^/])?"
    MaxLength: 200
    Description: The address of the storefront, such as https://drops.example.com, with no slash at the end. With no domain of your own, it is the Url output of the first deployment.
  CertificateArn:
    Type: String
    Default: ""
    AllowedPattern: "(arn:aws:acm:us-east-1:.+)?"
    Description: Makes PublicUrl's host the distribution's own domain. An ACM certificate in us-east-1.
  WebAclArn:
    Type: String
    Default: ""
    AllowedPattern: "(arn:aws:wafv2:us-east-1:[0-9]+:global/webacl/.+)?"
    Description: A WAF web ACL for CloudFront, in us-east-1. With one, calls that go round CloudFront are refused.
  CorsOrigins:
    Type: String
    Default: ""
    AllowedPattern: "(https?://[a-z0-9.:-]+(,https?://[a-z0-9.:-]+)*)?"
    Description: Other sites whose pages may call the API, such as https://shop.example.com, with commas and no spaces between.

  # Throttles. Together they must stay within the account's API Gateway quota, or one route can starve another.
  # In the Regions where that quota starts at 2,500 a second, a default counts as about a quarter of itself.
  BuyRateLimit:
    Type: Number
    Default: 5000
    MinValue: 1
    Description: Attempts to buy a second over all sales.
  BuyBurstLimit:
    Type: Number
    Default: 5000
    MinValue: 1
    Description: Attempts to buy that may arrive at once.
  AdmitRateLimit:
    Type: Number
    Default: 1000
    MinValue: 1
    Description: Challenges a second, and as many passes or joins of a line.
  OrderRateLimit:
    Type: Number
    Default: 700
    MinValue: 1
    Description: Reads of an order a second. Raise OrdersConcurrency with it.
  ReadRateLimit:
    Type: Number
    Default: 150
    MinValue: 1
    Description: Requests a second that pass CloudFront for each of the list of sales, a sale, a product, a position in line, a balance, the pages' files, sign-in, and the admin API's reads.
  OtherRateLimit:
    Type: Number
    Default: 30
    MinValue: 1
    Description: Requests a second for each other route. The admin API's writes count as one route for each HTTP method.

  # Payments
  StripeSecretName:
    Type: String
    Default: ""
    Description: Turns on Stripe Checkout, and needs PublicUrl. The name of a secret in Secrets Manager, with the JSON keys secretKey and webhookSecret.
  StripeShippingCountries:
    Type: String
    Default: US
    # The codes that Stripe's API takes. With any other, every checkout would fail.
    AllowedPattern: '(?i)[ ,;]*((A[CDEFGILMOQRTUWXZ]|B[ABDEFGHIJLMNOQRSTVWYZ]|C[ADFGHIKLMNORVWYZ]|D[EJKMOZ]|E[CEGHRST]|F[IJKOR]|G[ABDEFGHILMNPQRSTUWY]|H[KNRTU]|I[DELMNOQST]|J[EMOP]|K[EGHIMNRWYZ]|L[ABCIKRSTUVY]|M[ACDEFGKLMNOQRSTUVWXYZ]|N[ACEGILOPRUZ]|O[M]|P[AEFGHKLMNRSTY]|Q[A]|R[EOSUW]|S[ABCDEGHIJKLMNORSTVXZ]|T[ACDFGHJKLMNORTVWZ]|U[AGSYZ]|V[ACEGNU]|W[FS]|X[K]|Y[ET]|Z[AMWZ])\b[ ,;]*)*'
    ConstraintDescription: must be two-letter codes of countries that Stripe ships to, such as US,GB. It does not take AS, CC, CU, CX, FM, HM, IR, KP, MH, MP, NF, PW, SY, UM or VI
    Description: Two-letter codes of the countries that Stripe Checkout takes addresses in, with commas between. With none, it asks for no address.
  StripeMethods:
    Type: String
    Default: card
    AllowedPattern: '(?i)[ ,;]*((card|alipay|wechat_pay)\b[ ,;]*)+'
    ConstraintDescription: must be some of card, alipay and wechat_pay, with commas between
    Description: The ways to pay that Stripe Checkout offers, of card, alipay and wechat_pay, with commas between. Turn each on in Stripe's dashboard first.
  TopUps:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Lets buyers add to their balance through Stripe Checkout.
  StripeApiUrl:
    Type: String
    Default: https://api.stripe.com
    Description: Change it only to test against a stand-in for Stripe.

  # Sign-in
  LoginUrl:
    Type: String
    Default: ""
    MaxLength: 300
    Description: Your own login page, which sends buyers back to PublicUrl/#token=JWT. With it, OIDC signs in admins only.
  Cognito:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Makes a Cognito user pool for admins, in place of your own OIDC provider. It needs PublicUrl. Turning it off keeps the pool.
  CognitoPoolId:
    Type: String
    Default: ""
    AllowedPattern: "([a-z0-9-]+_[0-9a-zA-Z]+)?"
    Description: A pool that was kept when Cognito was turned off, to use again in place of a new one.
  OidcIssuer:
    Type: String
    Default: ""
    AllowedPattern: "(https?://.+)?"
    MaxLength: 200
    Description: Turns on OIDC sign-in, and needs PublicUrl. Register PublicUrl/auth/callback with the provider.
  OidcClientId:
    Type: String
    Default: ""
    Description: The client that is registered with the OIDC provider.
  OidcSecretName:
    Type: String
    Default: ""
    Description: The name of a secret in Secrets Manager that holds that client's secret, if it has one.
  OidcScopes:
    Type: String
    Default: email
    Description: Scopes to ask for besides openid. Some providers need groups here to send that claim.
  OidcGroupsClaim:
    Type: String
    Default: groups
    Description: The ID token's claim that lists groups. Cognito's is cognito:groups.
  AdminEmails:
    Type: String
    Default: ""
    MaxLength: 600
    Description: Verified addresses that OIDC lets into the console, with commas between.
  AdminGroup:
    Type: String
    Default: ""
    Description: A group that OIDC lets into the console. With neither this nor AdminEmails, it lets nobody in.

  # Stores and functions
  Search:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Makes an OpenSearch domain. With none, search is a plain match on the catalogue.
  SearchInstanceType:
    Type: String
    Default: t3.small.search
    Description: The size of that domain's one node.
  SearchServiceRole:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Makes OpenSearch's service-linked role. Choose false if the account has it already.
  VpcId:
    Type: String
    Default: ""
    AllowedPattern: "(vpc-[0-9a-f]+)?"
    Description: Your own VPC. With none, the stack makes one.
  SubnetIds:
    Type: String
    Default: ""
    AllowedPattern: "(subnet-[0-9a-f]+(,subnet-[0-9a-f]+){1,2})?"
    Description: Two or three of its subnets, in different zones, that reach DynamoDB, SQS and EventBridge Scheduler. Commas and no spaces between.
  ZoneIds:
    Type: String
    Default: ""
    AllowedPattern: "([a-z0-9-]+,[a-z0-9-]+)?"
    Description: Two zone ids for the stack's own VPC, such as use1-az2,use1-az4, if the usual ones lack a service.
  RedisTimeout:
    Type: String
    Default: 500ms
    AllowedPattern: "[0-9]+m?s"
    Description: How long a call to Redis may take before it counts as an outage.
  Architecture:
    Type: String
    Default: arm64
    AllowedValues: [arm64, x86_64]
    Description: Of the functions. Every build runs on both.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365, 731]
    Description: How long logs are kept.
  SecretsRevision:
    Type: Number
    Default: 1
    Description: Raise it after changing a secret, so that the functions get the new value.

  # Capacity. `seckill prepare` sets these, but for OrdersConcurrency.
  ReserveConcurrency:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Keeps 315 of the account's concurrent executions for placing orders, paying and the other work that a rush must not starve. It is free. It fails on an account with fewer than 415.
  OrdersConcurrency:
    Type: Number
    Default: 120
    MinValue: 10
    Description: The part of that reservation for reading and paying orders, which is also their most. Each takes ten requests a second.
  BuyInstances:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Instances of buy that are kept started. Billed by the hour.
  AdmitInstances:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Instances of admit that are kept started. Billed by the hour.
  PlaceInstances:
    Type: Number
    Default: 0
    MinValue: 0
    MaxValue: 50
    Description: Instances of place that are kept started. Billed by the hour.
  PlacePollers:
    Type: Number
    Default: 0
    AllowedValues: [0, 2, 3, 4, 5]
    Description: Provisioned pollers of the order queue, each with ten batches at once. Billed by the hour.
  LedgerWarmWrites:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Write units a second that the ledger takes at once. A raise is billed once, and cannot be taken back. With 0, it is left as it is.
  CacheMinimumEcpu:
    Type: String
    Default: ""
    AllowedPattern: "(0|[1-9][0-9]{3,7})?"
    Description: ECPUs a second that the cache is always ready for, from 1000. Billed by the hour. To take it back, set 0.

  # Restored tables. `seckill restore` sets these.
  RestoredLedger:
    Type: String
    Default: ""
    AllowedPattern: "([a-zA-Z0-9_.-]{3,100})?"
    MaxLength: 100
    Description: The name of a table to use in place of the stack's own ledger, which is kept as it is.
  RestoredCatalog:
    Type: String
    Default: ""
    AllowedPattern: "([a-zA-Z0-9_.-]{3,100})?"
    MaxLength: 100
    Description: The name of a table to use in place of the stack's own catalogue, which is kept as it is.
  RestoredCatalogStream:
    Type: String
    Default: ""
    AllowedPattern: "(arn:.+/stream/.+)?"
    Description: The ARN of that table's stream, which feeds search.

  # Only for a local stack
  Target:
    Type: String
    Default: aws
    AllowedValues: [aws, local]
    Description: With local, the stacks in infra/ are left out, and the parameters below stand in for them.
  RedisUrl:
    Type: String
    Default: ""
    AllowedPattern: "(rediss?://.+)?"
    Description: The Valkey or Redis server that holds the gate.
  OpenSearchUrl:
    Type: String
    Default: ""
    AllowedPattern: "(https?://.+)?"
    Description: The OpenSearch endpoint. With none, search is a plain match on the catalogue.
  LocalBuyerSecret:
    Type: String
    Default: ""
    Description: Signs buyers' tokens.
  LocalAdminSecret:
    Type: String
    Default: ""
    Description: Signs admins' tokens.
  StripeSecretKey:
    Type: String
    Default: ""
    Description: Turns on Stripe Checkout. A restricted key needs to write Checkout Sessions and refunds, and to read payment intents, disputes and events.
  StripeWebhookSecret:
    Type: String
    Default: ""
    Description: The signing secret of the Stripe webhook endpoint for /api/stripe/notices.
  OidcClientSecret:
    Type: String
    Default: ""
    Description: The OIDC client's secret, if it has one.

Rules:
  NoLocalSettings:
    RuleCondition: !Equals [!Ref Target, aws]
    Assertions:
      - AssertDescription: RedisUrl, OpenSearchUrl and the secrets after them are for Target local. Use StripeSecretName and OidcSecretName.
        Assert: !And
          - !Equals [!Ref RedisUrl, ""]
          - !Equals [!Ref OpenSearchUrl, ""]
          - !Equals [!Ref LocalBuyerSecret, ""]
          - !Equals [!Ref LocalAdminSecret, ""]
          - !Equals [!Ref StripeSecretKey, ""]
          - !Equals [!Ref StripeWebhookSecret, ""]
          - !Equals [!Ref OidcClientSecret, ""]
  # The functions cannot be given the distribution's own address: it depends on the API, which depends on them.
  NeedsPublicUrl:
    RuleCondition: !Equals [!Ref PublicUrl, ""]
    Assertions:
      - AssertDescription: A certificate, Stripe and sign-in need PublicUrl. With no domain, deploy without them first, and take the Url output.
        Assert: !And
          - !Equals [!Ref CertificateArn, ""]
          - !Equals [!Ref StripeSecretName, ""]
          - !Equals [!Ref OidcIssuer, ""]
          - !Equals [!Ref Cognito, "false"]
  OneProvider:
    RuleCondition: !Equals [!Ref Cognito, "true"]
    Assertions:
      - AssertDescription: Choose Cognito or your own OIDC provider, not both.
        Assert: !And [!Equals [!Ref OidcIssuer, ""], !Equals [!Ref OidcSecretName, ""]]
  OwnVpc:
    Assertions:
      - AssertDescription: VpcId and SubnetIds go together.
        Assert: !Or
          - !And [!Equals [!Ref VpcId, ""], !Equals [!Ref SubnetIds, ""]]
          - !And [!Not [!Equals [!Ref VpcId, ""]], !Not [!Equals [!Ref SubnetIds, ""]]]
  RestoredCatalogHasAStream:
    Assertions:
      - AssertDescription: RestoredCatalog and RestoredCatalogStream go together.
        Assert: !Or
          - !And [!Equals [!Ref RestoredCatalog, ""], !Equals [!Ref RestoredCatalogStream, ""]]
          - !And [!Not [!Equals [!Ref RestoredCatalog, ""]], !Not [!Equals [!Ref RestoredCatalogStream, ""]]]

Conditions:
  Local: !Equals [!Ref Target, local]
  Deployed: !Not [!Condition Local]
  StripeSecretStored: !Not [!Equals [!Ref StripeSecretName, ""]]
  OidcSecretStored: !Not [!Equals [!Ref OidcSecretName, ""]]
  HasStripe: !Or [!Condition StripeSecretStored, !Not [!Equals [!Ref StripeSecretKey, ""]]]
  HasSearch: !And [!Condition Deployed, !Equals [!Ref Search, "true"]]
  NewSearchRole: !And [!Condition HasSearch, !Equals [!Ref SearchServiceRole, "true"]]
  HasCognito: !And [!Condition Deployed, !Equals [!Ref Cognito, "true"]]
  HasDomain: !Not [!Equals [!Ref CertificateArn, ""]]
  HasWebAcl: !And [!Condition Deployed, !Not [!Equals [!Ref WebAclArn, ""]]]
  # Where an account's API Gateway limit starts low. Or takes at most ten.
  SmallRegion: !Or
    - !Or
      - !Equals [!Ref AWS::Region, ap-south-2]
      - !Equals [!Ref AWS::Region, ap-southeast-3]
      - !Equals [!Ref AWS::Region, ap-southeast-4]
      - !Equals [!Ref AWS::Region, ap-southeast-5]
      - !Equals [!Ref AWS::Region, ap-southeast-7]
    - !Or
      - !Equals [!Ref AWS::Region, af-south-1]
      - !Equals [!Ref AWS::Region, ca-west-1]
      - !Equals [!Ref AWS::Region, eu-central-2]
      - !Equals [!Ref AWS::Region, eu-south-1]
      - !Equals [!Ref AWS::Region, eu-south-2]
      - !Equals [!Ref AWS::Region, il-central-1]
      - !Equals [!Ref AWS::Region, me-central-1]
      - !Equals [!Ref AWS::Region, mx-central-1]
  # A stack keeps the default that it was created with, which was once 8000.
  LowerRate: !And [!Condition SmallRegion, !Or [!Equals [!Ref BuyRateLimit, "5000"], !Equals [!Ref BuyRateLimit, "8000"]]]
  LowerBurst: !And [!Condition SmallRegion, !Equals [!Ref BuyBurstLimit, "5000"]]
  LowerAdmitRate: !And [!Condition SmallRegion, !Equals [!Ref AdmitRateLimit, "1000"]]
  LowerOrderRate: !And [!Condition SmallRegion, !Equals [!Ref OrderRateLimit, "700"]]
  LowerReadRate: !And [!Condition SmallRegion, !Equals [!Ref ReadRateLimit, "150"]]
  LowerOtherRate: !And [!Condition SmallRegion, !Equals [!Ref OtherRateLimit, "30"]]
  # A reservation also caps a function, at ten calls a second for each instance. So each is above its queue's MaximumConcurrency.
  Reserving: !Equals [!Ref ReserveConcurrency, "true"]
  BuyProvisioned: !Not [!Equals [!Ref BuyInstances, "0"]]
  AdmitProvisioned: !Not [!Equals [!Ref AdmitInstances, "0"]]
  PlaceProvisioned: !Not [!Equals [!Ref PlaceInstances, "0"]]
  PollersProvisioned: !Not [!Equals [!Ref PlacePollers, "0"]]
  LedgerWarmed: !Not [!Equals [!Ref LedgerWarmWrites, "0"]]
  PayingForCapacity: !Or
    - !Condition BuyProvisioned
    - !Condition AdmitProvisioned
    - !Condition PlaceProvisioned
    - !Condition PollersProvisioned
    - !Not [!Or [!Equals [!Ref CacheMinimumEcpu, ""], !Equals [!Ref CacheMinimumEcpu, "0"]]]
  LedgerRestored: !Not [!Equals [!Ref RestoredLedger, ""]]
  CatalogRestored: !Not [!Equals [!Ref RestoredCatalog, ""]]

Globals:
  Function:
    CodeUri: .
    Handler: bootstrap
    Runtime: provided.al2023
    Architectures: [!Ref Architecture]
    MemorySize: 512
    LoggingConfig: !If [Local, !Ref AWS::NoValue, {LogGroup: !Ref Logs}]
    Environment:
      Variables:
        SECKILL_STACK: !Ref AWS::StackName
        # Never set. `sam local invoke` takes from events/env.json only the variables that are declared.
        AWS_ENDPOINT_URL: !Ref AWS::NoValue
        SECKILL_HAS_STRIPE: !If [HasStripe, "true", !Ref AWS::NoValue]
        SECKILL_EDGE_ONLY: !If [HasWebAcl, "true", !Ref AWS::NoValue]
        SECKILL_SECRETS_REVISION: !Ref SecretsRevision
        SECKILL_REDIS_TIMEOUT: !Ref RedisTimeout
        # Part of the ledger. Only the functions that commit events are allowed to send to it.
        SECKILL_WEBHOOK_QUEUE: !Ref WebhookQueue

Resources:
  Api:
    Type: AWS::Serverless::Api
    Properties:
      Name: !Ref AWS::StackName
      StageName: live
      # Without this, SAM also deploys a stage called Stage, which has no throttle.
      OpenApiVersion: 3.0.1
      # The functions verify tokens themselves. With no Auth at all, `sam deploy --guided` stops at each route to ask.
      Auth: {ApiKeyRequired: false}
      EndpointConfiguration: {Type: REGIONAL}
      MethodSettings:
        - HttpMethod: POST
          ResourcePath: /~1api~1sales~1{id}~1orders
          ThrottlingRateLimit: !If [LowerRate, 1250, !Ref BuyRateLimit]
          ThrottlingBurstLimit: !If [LowerBurst, 1000, !Ref BuyBurstLimit]
        - HttpMethod: POST
          ResourcePath: /~1api~1sales~1{id}~1challenges
          ThrottlingRateLimit: !If [LowerAdmitRate, 250, !Ref AdmitRateLimit]
          ThrottlingBurstLimit: !If [LowerAdmitRate, 250, !Ref AdmitRateLimit]
        - HttpMethod: POST
          ResourcePath: /~1api~1sales~1{id}~1passes
          ThrottlingRateLimit: !If [LowerAdmitRate, 250, !Ref AdmitRateLimit]
          ThrottlingBurstLimit: !If [LowerAdmitRate, 250, !Ref AdmitRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1sales
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1sales~1{id}
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1sales~1{id}~1place
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1products~1{sku}
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1auth~1{proxy+}
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1account
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1admin~1{proxy+}
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        - HttpMethod: GET
          ResourcePath: /~1api~1orders~1{proxy+}
          ThrottlingRateLimit: !If [LowerOrderRate, 175, !Ref OrderRateLimit]
          ThrottlingBurstLimit: !If [LowerOrderRate, 175, !Ref OrderRateLimit]
        - HttpMethod: POST
          ResourcePath: /~1api~1orders~1{proxy+}
          ThrottlingRateLimit: !If [SmallRegion, 50, 200]
          ThrottlingBurstLimit: !If [SmallRegion, 50, 200]
        - HttpMethod: GET
          ResourcePath: /~1assets~1{proxy+}
          ThrottlingRateLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
          ThrottlingBurstLimit: !If [LowerReadRate, 40, !Ref ReadRateLimit]
        # Each other route has a throttle of this size to itself.
        - HttpMethod: "*"
          ResourcePath: /*
          ThrottlingRateLimit: !If [LowerOtherRate, 8, !Ref OtherRateLimit]
          ThrottlingBurstLimit: !If [LowerOtherRate, 8, !Ref OtherRateLimit]
      GatewayResponses:
        # API Gateway takes an unknown route for a call to AWS itself, whose signature is missing or malformed.
        MISSING_AUTHENTICATION_TOKEN:
          StatusCode: 404
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Cache-Control: "'no-store'"}}
          ResponseTemplates: {application/json: '{"title":"Not Found","status":404,"code":"not_found","detail":"there is no such route; /api/openapi.json lists them"}'}
        INVALID_SIGNATURE:
          StatusCode: 404
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Cache-Control: "'no-store'"}}
          ResponseTemplates: {application/json: '{"title":"Not Found","status":404,"code":"not_found","detail":"there is no such route; /api/openapi.json lists them"}'}
        THROTTLED:
          StatusCode: 429
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Cache-Control: "'no-store'", Retry-After: "'1'"}}
          ResponseTemplates: {application/json: '{"title":"Too Many Requests","status":429,"code":"rate_limited","detail":"too many requests from all callers together"}'}
        REQUEST_TOO_LARGE:
          StatusCode: 413
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Cache-Control: "'no-store'"}}
          ResponseTemplates: {application/json: '{"title":"Request Entity Too Large","status":413,"code":"too_large","detail":"the body is too large"}'}
        DEFAULT_4XX:
          StatusCode: 400
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Cache-Control: "'no-store'"}}
          ResponseTemplates: {application/json: '{"title":"Bad Request","status":400,"code":"invalid","detail":"the request is malformed"}'}
        # Among these is a function that Lambda has throttled. With no-store, CloudFront would not merge a crowd's
        # reads while they fail. It keeps this reply for a second on the public routes only; browsers keep no 503.
        DEFAULT_5XX:
          StatusCode: 503
          ResponseParameters: {Headers: {Content-Type: "'application/problem+json'", Retry-After: "'1'"}}
          ResponseTemplates: {application/json: '{"title":"Service Unavailable","status":503,"code":"unavailable","detail":"no function answered; repeat the request, with the same Idempotency-Key if it had one"}'}

  BuyFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Takes a hold at the gate and queues the order
      Timeout: 5
      # Provisioned concurrency needs an alias. SAM publishes a version when this file or the code changes, but not when
      # only a parameter does. A new VersionDescription does that, so it must list each parameter that the function
      # gets, and no other: Lambda refuses a version that does not differ from the last.
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      VersionDescription: !Join [" ", [!Ref Architecture, !Ref SecretsRevision, !Ref RedisTimeout, !If [HasStripe, stripe, "-"], !If [HasWebAcl, waf, "-"]]]
      ProvisionedConcurrencyConfig: !If [BuyProvisioned, {ProvisionedConcurrentExecutions: !Ref BuyInstances}, !Ref AWS::NoValue]
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_BUYER_SECRET: !If [Local, !Ref LocalBuyerSecret, !Sub "{{resolve:secretsmanager:${BuyerSecret}}}"]
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_ORDER_QUEUE: !Ref OrderQueue
          SECKILL_GATE_QUEUE: !Ref GateQueue
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt OrderQueue.Arn
                - !GetAtt GateQueue.Arn
      Events:
        Buy:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/sales/{id}/orders"}
        # Lambda turns off a function in a VPC after 14 idle days, and its next calls fail. This event does no work.
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"httpMethod":"GET","path":"/keep-active"}'}

  AdmitFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Challenges, passes and places in line
      Timeout: 10
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      VersionDescription: !Join [" ", [!Ref Architecture, !Ref SecretsRevision, !Ref RedisTimeout, !If [HasStripe, stripe, "-"], !If [HasWebAcl, waf, "-"], !Ref RestoredLedger]]
      ProvisionedConcurrencyConfig: !If [AdmitProvisioned, {ProvisionedConcurrentExecutions: !Ref AdmitInstances}, !Ref AWS::NoValue]
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_BUYER_SECRET: !If [Local, !Ref LocalBuyerSecret, !Sub "{{resolve:secretsmanager:${BuyerSecret}}}"]
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_GATE_QUEUE: !Ref GateQueue
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt GateQueue.Arn
      Events:
        Challenges:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/sales/{id}/challenges"}
        Passes:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/sales/{id}/passes"}
        Place:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/sales/{id}/place"}
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"httpMethod":"GET","path":"/keep-active"}'}

  ShopFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Public reads
      Timeout: 10
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_CATALOG_TABLE: !If [CatalogRestored, !Ref RestoredCatalog, !Ref CatalogTable]
          SECKILL_OPENSEARCH_URL: !If [HasSearch, !GetAtt OpenSearch.Outputs.Url, !Ref OpenSearchUrl]
          SECKILL_OPENSEARCH_SIGV4: !If [Local, "false", "true"]
          SECKILL_POLL_SECONDS: !Ref PollSeconds
          SECKILL_GATE_QUEUE: !Ref GateQueue
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
              Resource:
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/*", !Sub "${LedgerTable.Arn}/index/*"]
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}", !GetAtt CatalogTable.Arn]
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}/index/byChange", !Sub "${CatalogTable.Arn}/index/byChange"]
            - Effect: Allow
              Action: es:ESHttpPost
              Resource: !If [HasSearch, !Sub "${OpenSearch.Outputs.Arn}/*/_search", !Sub "arn:${AWS::Partition}:es:${AWS::Region}:${AWS::AccountId}:domain/local/*/_search"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt GateQueue.Arn
      Events:
        Health:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/health"}
        Time:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/time"}
        OpenApi:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/openapi.json"}
        Products:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/products"}
        Product:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/products/{sku}"}
        Sales:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/sales"}
        Sale:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/sales/{id}"}
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"httpMethod":"GET","path":"/keep-active"}'}

  OrdersFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: A buyer's own orders, payments and account, and Stripe's notices
      Timeout: 25
      ReservedConcurrentExecutions: !If [Reserving, !Ref OrdersConcurrency, !Ref AWS::NoValue]
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_BUYER_SECRET: !If [Local, !Ref LocalBuyerSecret, !Sub "{{resolve:secretsmanager:${BuyerSecret}}}"]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_GATE_QUEUE: !Ref GateQueue
          SECKILL_TIMER_QUEUE: !Ref TimerQueue
          SECKILL_CURRENCY: !Ref Currency
          SECKILL_STRIPE_SECRET_KEY: !If [StripeSecretStored, !Sub "{{resolve:secretsmanager:${StripeSecretName}:SecretString:secretKey}}", !Ref StripeSecretKey]
          SECKILL_STRIPE_API_URL: !Ref StripeApiUrl
          SECKILL_STRIPE_WEBHOOK_SECRET: !If [StripeSecretStored, !Sub "{{resolve:secretsmanager:${StripeSecretName}:SecretString:webhookSecret}}", !Ref StripeWebhookSecret]
          SECKILL_STRIPE_COUNTRIES: !Ref StripeShippingCountries
          SECKILL_STRIPE_METHODS: !Ref StripeMethods
          SECKILL_TOP_UPS: !Ref TopUps
          SECKILL_PUBLIC_URL: !Ref PublicUrl
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
              Resource:
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/*", !Sub "${LedgerTable.Arn}/index/*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt GateQueue.Arn
                - !GetAtt TimerQueue.Arn
                - !GetAtt WebhookQueue.Arn
      Events:
        Orders:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/orders"}
        Account:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/account"}
        Entries:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/account/entries"}
        TopUps:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/account/top-ups"}
        StartTopUp:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/account/top-ups"}
        PaymentSettings:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/payment-settings"}
        StripeNotices:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/stripe/notices"}
        GetOrder:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/orders/{proxy+}"}
        PostOrder:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/orders/{proxy+}"}

  AdminFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: The merchant's API
      Timeout: 29
      ReservedConcurrentExecutions: !If [Reserving, 20, !Ref AWS::NoValue]
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_ADMIN_SECRET: !If [Local, !Ref LocalAdminSecret, !Sub "{{resolve:secretsmanager:${AdminSecret}}}"]
          SECKILL_CURRENCY: !Ref Currency
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_CATALOG_TABLE: !If [CatalogRestored, !Ref RestoredCatalog, !Ref CatalogTable]
          SECKILL_OPENSEARCH_URL: !If [HasSearch, !GetAtt OpenSearch.Outputs.Url, !Ref OpenSearchUrl]
          SECKILL_OPENSEARCH_SIGV4: !If [Local, "false", "true"]
          SECKILL_ORDER_QUEUE: !Ref OrderQueue
          SECKILL_GATE_QUEUE: !Ref GateQueue
          SECKILL_TIMER_QUEUE: !Ref TimerQueue
          SECKILL_WEBHOOK_LOOPBACK: !If [Local, "true", !Ref AWS::NoValue]
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:ConditionCheckItem
                - dynamodb:UpdateItem
              Resource:
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/*", !Sub "${LedgerTable.Arn}/index/*"]
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}", !GetAtt CatalogTable.Arn]
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}/index/byChange", !Sub "${CatalogTable.Arn}/index/byChange"]
            - Effect: Allow
              Action:
                - es:ESHttpGet
                - es:ESHttpPost
                - es:ESHttpPut
              Resource: !If [HasSearch, !Sub "${OpenSearch.Outputs.Arn}/*", !Sub "arn:${AWS::Partition}:es:${AWS::Region}:${AWS::AccountId}:domain/local/*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt OrderQueue.Arn
                - !GetAtt GateQueue.Arn
                - !GetAtt TimerQueue.Arn
                - !GetAtt WebhookQueue.Arn
      Events:
        # One path for all: a permission for each route would pass Lambda's 20 KB policy limit.
        GetAdmin:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/api/admin/{proxy+}"}
        PostAdmin:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: post, Path: "/api/admin/{proxy+}"}
        PatchAdmin:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: patch, Path: "/api/admin/{proxy+}"}
        DeleteAdmin:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: delete, Path: "/api/admin/{proxy+}"}
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"httpMethod":"GET","path":"/keep-active"}'}

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: The storefront's and the console's pages, and sign-in
      Timeout: 15
      Environment:
        Variables:
          SECKILL_ORIGIN_SECRET: !If [Local, !Ref AWS::NoValue, !Sub "{{resolve:secretsmanager:${OriginSecret}}}"]
          SECKILL_BUYER_SECRET: !If [Local, !Ref LocalBuyerSecret, !Sub "{{resolve:secretsmanager:${BuyerSecret}}}"]
          SECKILL_ADMIN_SECRET: !If [Local, !Ref LocalAdminSecret, !Sub "{{resolve:secretsmanager:${AdminSecret}}}"]
          SECKILL_CURRENCY: !Ref Currency
          SECKILL_PUBLIC_URL: !Ref PublicUrl
          SECKILL_SHOP_NAME: !Ref ShopName
          SECKILL_LOGO_URL: !Ref LogoUrl
          SECKILL_BRAND_COLOR: !Ref BrandColor
          SECKILL_LOGIN_URL: !Ref LoginUrl
          SECKILL_OIDC_ISSUER: !If [HasCognito, !GetAtt SignIn.Outputs.Issuer, !Ref OidcIssuer]
          SECKILL_OIDC_CLIENT_ID: !If [HasCognito, !GetAtt SignIn.Outputs.ClientId, !Ref OidcClientId]
          SECKILL_OIDC_CLIENT_SECRET: !If [OidcSecretStored, !Sub "{{resolve:secretsmanager:${OidcSecretName}}}", !Ref OidcClientSecret]
          SECKILL_OIDC_SCOPES: !Ref OidcScopes
          SECKILL_OIDC_GROUPS_CLAIM: !If [HasCognito, "cognito:groups", !Ref OidcGroupsClaim]
          SECKILL_ADMIN_EMAILS: !Ref AdminEmails
          SECKILL_ADMIN_GROUP: !If [HasCognito, !GetAtt SignIn.Outputs.Group, !Ref AdminGroup]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
      Policies:
        - Statement:
            # Only the counts of the limit on sign-ins.
            - Effect: Allow
              Action: dynamodb:UpdateItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["calls#finishSignIn#*"]
      Events:
        Storefront:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/"}
        StorefrontHead:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: head, Path: "/"}
        Console:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/admin"}
        ConsoleHead:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: head, Path: "/admin"}
        Assets:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/assets/{proxy+}"}
        AssetsHead:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: head, Path: "/assets/{proxy+}"}
        SignIn:
          Type: Api
          Properties: {RestApiId: !Ref Api, Method: get, Path: "/auth/{proxy+}"}

  PlaceFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Commits queued orders to the ledger
      Timeout: 10
      ReservedConcurrentExecutions: !If [Reserving, 60, !Ref AWS::NoValue]
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      VersionDescription: !Join [" ", [!Ref Architecture, !Ref SecretsRevision, !Ref RedisTimeout, !If [HasStripe, stripe, "-"], !If [HasWebAcl, waf, "-"], !Ref RestoredLedger]]
      ProvisionedConcurrencyConfig: !If [PlaceProvisioned, {ProvisionedConcurrentExecutions: !Ref PlaceInstances}, !Ref AWS::NoValue]
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_GATE_QUEUE: !Ref GateQueue
          SECKILL_TIMER_GROUP: !Ref TimerGroup
          SECKILL_TIMER_ROLE_ARN: !GetAtt TimerRole.Arn
          SECKILL_TIMER_QUEUE_ARN: !GetAtt TimerQueue.Arn
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:ConditionCheckItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/byOwner", !Sub "${LedgerTable.Arn}/index/byOwner"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt GateQueue.Arn
                - !GetAtt WebhookQueue.Arn
            - Effect: Allow
              Action: scheduler:CreateSchedule
              Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${TimerGroup}/*
            - Effect: Allow
              Action: iam:PassRole
              Resource: !GetAtt TimerRole.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt OrderQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            # Lambda takes one or the other.
            ScalingConfig: !If [PollersProvisioned, !Ref AWS::NoValue, {MaximumConcurrency: 48}]
            ProvisionedPollerConfig: !If [PollersProvisioned, {MinimumPollers: !Ref PlacePollers, MaximumPollers: !Ref PlacePollers}, !Ref AWS::NoValue]
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Records":[]}'}

  ExpireFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Does the work that has fallen due, such as closing unpaid orders
      Timeout: 30
      ReservedConcurrentExecutions: !If [Reserving, 12, !Ref AWS::NoValue]
      # A long backlog goes on through its own queue. Each hop has done work that is then no longer due.
      RecursiveLoop: Allow
      Environment:
        Variables:
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_GATE_QUEUE: !Ref GateQueue
          SECKILL_TIMER_QUEUE: !Ref TimerQueue
          SECKILL_TIMER_GROUP: !Ref TimerGroup
          SECKILL_TIMER_ROLE_ARN: !GetAtt TimerRole.Arn
          SECKILL_TIMER_QUEUE_ARN: !GetAtt TimerQueue.Arn
          SECKILL_STRIPE_SECRET_KEY: !If [StripeSecretStored, !Sub "{{resolve:secretsmanager:${StripeSecretName}:SecretString:secretKey}}", !Ref StripeSecretKey]
          SECKILL_STRIPE_API_URL: !Ref StripeApiUrl
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
              Resource:
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/*", !Sub "${LedgerTable.Arn}/index/*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt GateQueue.Arn
                - !GetAtt TimerQueue.Arn
                - !GetAtt WebhookQueue.Arn
            - Effect: Allow
              Action: scheduler:CreateSchedule
              Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${TimerGroup}/*
            - Effect: Allow
              Action: iam:PassRole
              Resource: !GetAtt TimerRole.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt TimerQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 4}

  ApplyFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Brings the ledger's changes to the gate, checks and rebuilds it, and calls the next in line
      Timeout: 30
      ReservedConcurrentExecutions: !If [Reserving, 30, !Ref AWS::NoValue]
      # A long rebuild goes on through its own queue, with a cursor that only moves forward.
      RecursiveLoop: Allow
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_GATE_QUEUE: !Ref GateQueue
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/byOwner", !Sub "${LedgerTable.Arn}/index/byOwner"]
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["line#*", "outbox#*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt GateQueue.Arn
                - !GetAtt WebhookQueue.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt GateQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 8}
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Records":[]}'}

  NotifyFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Sends events to the merchant's webhooks
      Timeout: 30
      ReservedConcurrentExecutions: !If [Reserving, 70, !Ref AWS::NoValue]
      # It wakes itself through its queue, for retries and long backlogs. Each delivery ends after a day.
      RecursiveLoop: Allow
      Environment:
        Variables:
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_WEBHOOK_LOOPBACK: !If [Local, "true", !Ref AWS::NoValue]
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/due", !Sub "${LedgerTable.Arn}/index/due"]
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: ["outbox#*", "deliveries#*", "courier#*", "webhooks"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt WebhookQueue.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt WebhookQueue.Arn
            # One at a time, so that no message waits in a batch behind a slow receiver.
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            # Ten receivers that all hang hold 40, which leaves room to fan out.
            ScalingConfig: {MaximumConcurrency: 64}

  ReconcileFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Compares gate and ledger order by order, and repairs the gate
      Timeout: 55
      ReservedConcurrentExecutions: !If [Reserving, 3, !Ref AWS::NoValue]
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_REDIS_URL: !If [Local, !Ref RedisUrl, !GetAtt Cache.Outputs.Url]
          SECKILL_LEDGER_TABLE: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
          SECKILL_CATALOG_TABLE: !If [CatalogRestored, !Ref RestoredCatalog, !Ref CatalogTable]
          SECKILL_OPENSEARCH_URL: !If [HasSearch, !GetAtt OpenSearch.Outputs.Url, !Ref OpenSearchUrl]
          SECKILL_OPENSEARCH_SIGV4: !If [Local, "false", "true"]
          SECKILL_ORDER_QUEUE: !Ref OrderQueue
          SECKILL_GATE_QUEUE: !Ref GateQueue
          SECKILL_TIMER_QUEUE: !Ref TimerQueue
          SECKILL_PAYING_FOR_CAPACITY: !If [PayingForCapacity, "true", !Ref AWS::NoValue]
      Policies:
        - !If [Local, !Ref AWS::NoValue, !GetAtt Cache.Outputs.PolicyArn]
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:ConditionCheckItem
              Resource:
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}", !GetAtt LedgerTable.Arn]
                - !If [LedgerRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredLedger}/index/*", !Sub "${LedgerTable.Arn}/index/*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt OrderQueue.Arn
                - !GetAtt GateQueue.Arn
                - !GetAtt TimerQueue.Arn
                - !GetAtt WebhookQueue.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}/index/byChange", !Sub "${CatalogTable.Arn}/index/byChange"]
            - Effect: Allow
              Action:
                - es:ESHttpGet
                - es:ESHttpPost
                - es:ESHttpPut
              Resource: !If [HasSearch, !Sub "${OpenSearch.Outputs.Arn}/*", !Sub "arn:${AWS::Partition}:es:${AWS::Region}:${AWS::AccountId}:domain/local/*"]
      Events:
        EveryMinute:
          Type: Schedule
          Properties: {Schedule: rate(1 minute)}

  IndexFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, ContextPath: infra/build}
    Properties:
      Description: Brings the catalogue's changes to OpenSearch
      Timeout: 30
      VpcConfig: !If [Local, !Ref AWS::NoValue, {SubnetIds: !Split [",", !GetAtt Network.Outputs.SubnetIds], SecurityGroupIds: [!GetAtt Network.Outputs.FunctionGroupId]}]
      Environment:
        Variables:
          SECKILL_CATALOG_TABLE: !If [CatalogRestored, !Ref RestoredCatalog, !Ref CatalogTable]
          SECKILL_OPENSEARCH_URL: !If [HasSearch, !GetAtt OpenSearch.Outputs.Url, !Ref OpenSearchUrl]
          SECKILL_OPENSEARCH_SIGV4: !If [Local, "false", "true"]
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !If [CatalogRestored, !Sub "arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${RestoredCatalog}/index/byChange", !Sub "${CatalogTable.Arn}/index/byChange"]
            - Effect: Allow
              Action:
                - es:ESHttpGet
                - es:ESHttpPost
                - es:ESHttpPut
              Resource: !If [HasSearch, !Sub "${OpenSearch.Outputs.Arn}/*", !Sub "arn:${AWS::Partition}:es:${AWS::Region}:${AWS::AccountId}:domain/local/*"]
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt IndexFailures.Arn
      Events:
        Stream:
          Type: DynamoDB
          Properties:
            Stream: !If [CatalogRestored, !Ref RestoredCatalogStream, !GetAtt CatalogTable.StreamArn]
            StartingPosition: TRIM_HORIZON
            # Fifty of the largest products fit the 10 MB request of a small OpenSearch node.
            BatchSize: 50
            MaximumRetryAttempts: 20
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            DestinationConfig:
              OnFailure: {Destination: !GetAtt IndexFailures.Arn}
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Records":[]}'}

  LedgerTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: ownerKey, AttributeType: S}
        - {AttributeName: listKey, AttributeType: S}
        - {AttributeName: createdKey, AttributeType: S}
        - {AttributeName: changedKey, AttributeType: S}
        - {AttributeName: dueLane, AttributeType: S}
        - {AttributeName: dueKey, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: discardAt, Enabled: true}
      WarmThroughput: !If [LedgerWarmed, {WriteUnitsPerSecond: !Ref LedgerWarmWrites}, !Ref AWS::NoValue]
      GlobalSecondaryIndexes:
        # A sale's orders by age.
        - IndexName: bySale
          KeySchema:
            - {AttributeName: pk, KeyType: HASH}
            - {AttributeName: createdKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
        # A buyer's orders by age.
        - IndexName: byOwner
          KeySchema:
            - {AttributeName: ownerKey, KeyType: HASH}
            - {AttributeName: createdKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
        # All orders, and all sales, by age.
        - IndexName: byAge
          KeySchema:
            - {AttributeName: listKey, KeyType: HASH}
            - {AttributeName: createdKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
        # All orders by their last change.
        - IndexName: byChange
          KeySchema:
            - {AttributeName: listKey, KeyType: HASH}
            - {AttributeName: changedKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
        # Sparse: work with a due time, and the sales that reconcile still visits.
        - IndexName: due
          KeySchema:
            - {AttributeName: dueLane, KeyType: HASH}
            - {AttributeName: dueKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}

  CatalogTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: changedKey, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      GlobalSecondaryIndexes:
        # All products by their last change.
        - IndexName: byChange
          KeySchema:
            - {AttributeName: pk, KeyType: HASH}
            - {AttributeName: changedKey, KeyType: RANGE}
          Projection: {ProjectionType: ALL}

  # Each visibility timeout is six times the timeout of the function that reads the queue.

  # Winning attempts on their way to the ledger.
  OrderQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 60
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt OrderDeadLetters.Arn, maxReceiveCount: 5}

  OrderDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Changes and checks on their way to the gate.
  GateQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt GateDeadLetters.Arn, maxReceiveCount: 5}

  GateDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Hints that work has fallen due.
  TimerQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt TimerDeadLetters.Arn, maxReceiveCount: 5}

  TimerDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Pointers to the stream records that index gave up on. They need no redrive: reconcile repairs the index.
  IndexFailures:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true

  # Hints that events wait to be sent.
  WebhookQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt WebhookDeadLetters.Arn, maxReceiveCount: 5}

  WebhookDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  TimerGroup:
    Type: AWS::Scheduler::ScheduleGroup

  TimerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: scheduler.amazonaws.com}
            Action: sts:AssumeRole
            Condition:
              StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}
      Policies:
        - PolicyName: fire
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt TimerQueue.Arn

  BuyerSecret:
    Type: AWS::SecretsManager::Secret
    Condition: Deployed
    Properties:
      Description: Signs buyers' tokens. The merchant's back end needs it.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  AdminSecret:
    Type: AWS::SecretsManager::Secret
    Condition: Deployed
    Properties:
      Description: Signs admins' tokens.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  OriginSecret:
    Type: AWS::SecretsManager::Secret
    Condition: Deployed
    Properties:
      Description: Shows the functions that a request came through CloudFront. Nobody else needs it.
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  # All functions share it, so that one query follows an order through them.
  Logs:
    Type: AWS::Logs::LogGroup
    Condition: Deployed
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  Network:
    Type: AWS::CloudFormation::Stack
    Condition: Deployed
    Properties:
      TemplateURL: infra/network.yaml
      Parameters:
        VpcId: !Ref VpcId
        SubnetIds: !Ref SubnetIds
        ZoneIds: !Ref ZoneIds

  Cache:
    Type: AWS::CloudFormation::Stack
    Condition: Deployed
    Properties:
      TemplateURL: infra/cache.yaml
      Parameters:
        Name: !GetAtt Network.Outputs.UniqueName
        SubnetIds: !GetAtt Network.Outputs.SubnetIds
        SecurityGroupId: !GetAtt Network.Outputs.StoreGroupId
        MinimumEcpu: !Ref CacheMinimumEcpu

  # A domain in a VPC needs this role, and an account can have only one. Made here, it has
  # the time that the network takes to become known throughout IAM.
  SearchRole:
    Type: AWS::IAM::ServiceLinkedRole
    Condition: NewSearchRole
    Properties: {AWSServiceName: opensearchservice.amazonaws.com}

  OpenSearch:
    Type: AWS::CloudFormation::Stack
    Condition: HasSearch
    Properties:
      TemplateURL: infra/search.yaml
      Parameters:
        Name: !GetAtt Network.Outputs.UniqueName
        SubnetIds: !GetAtt Network.Outputs.SubnetIds
        SecurityGroupId: !GetAtt Network.Outputs.StoreGroupId
        InstanceType: !Ref SearchInstanceType
      # This makes the domain wait for the role. DependsOn cannot name a resource that may be left out.
      Tags: [{Key: ServiceRole, Value: !If [NewSearchRole, !Ref SearchRole, existing]}]

  SignIn:
    Type: AWS::CloudFormation::Stack
    Condition: HasCognito
    Properties:
      TemplateURL: infra/sign-in.yaml
      Parameters:
        Name: !GetAtt Network.Outputs.UniqueName
        PublicUrl: !Ref PublicUrl
        KeptPoolId: !Ref CognitoPoolId

  Edge:
    Type: AWS::CloudFormation::Stack
    Condition: Deployed
    Properties:
      TemplateURL: infra/edge.yaml
      Parameters:
        Name: !GetAtt Network.Outputs.UniqueName
        ApiHost: !Sub ${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
        ApiStage: !Ref Api.Stage
        OriginSecretArn: !Ref OriginSecret
        PublicUrl: !Ref PublicUrl
        CertificateArn: !Ref CertificateArn
        WebAclArn: !Ref WebAclArn
        CorsOrigins: !Ref CorsOrigins

  Alarms:
    Type: AWS::CloudFormation::Stack
    Condition: Deployed
    Properties:
      TemplateURL: infra/alarms.yaml
      Parameters:
        Stack: !Ref AWS::StackName
        Email: !Ref AlarmEmail
        Cache: !GetAtt Network.Outputs.UniqueName
        LedgerTable: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
        OrderQueue: !GetAtt OrderQueue.QueueName
        GateQueue: !GetAtt GateQueue.QueueName
        TimerQueue: !GetAtt TimerQueue.QueueName
        WebhookQueue: !GetAtt WebhookQueue.QueueName
        OrderDeadLetters: !GetAtt OrderDeadLetters.QueueName
        GateDeadLetters: !GetAtt GateDeadLetters.QueueName
        TimerDeadLetters: !GetAtt TimerDeadLetters.QueueName
        WebhookDeadLetters: !GetAtt WebhookDeadLetters.QueueName
        PlaceFunction: !Ref PlaceFunction
        ExpireFunction: !Ref ExpireFunction
        ApplyFunction: !Ref ApplyFunction
        NotifyFunction: !Ref NotifyFunction
        ReconcileFunction: !Ref ReconcileFunction
        IndexFunction: !Ref IndexFunction

Outputs:
  Url:
    Condition: Deployed
    Description: The storefront and the API. The console is at /admin.
    Value: !If [HasDomain, !Ref PublicUrl, !Sub "https://${Edge.Outputs.DomainName}"]
  EdgeDomainName:
    Condition: Deployed
    Description: What the DNS record of your own domain points to.
    Value: !GetAtt Edge.Outputs.DomainName
  ApiUrl:
    Description: The API without CloudFront. It refuses calls if there is a web ACL.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
  BuyRate:
    Description: The attempts a second that API Gateway lets through.
    Value: !If [LowerRate, "1250", !Ref BuyRateLimit]
  BuyBurst:
    Value: !If [LowerBurst, "1000", !Ref BuyBurstLimit]
  AdmitRate:
    Value: !If [LowerAdmitRate, "250", !Ref AdmitRateLimit]
  OrderRate:
    Value: !If [LowerOrderRate, "175", !Ref OrderRateLimit]
  ReadRate:
    Value: !If [LowerReadRate, "40", !Ref ReadRateLimit]
  OtherRate:
    Value: !If [LowerOtherRate, "8", !Ref OtherRateLimit]
  PayRate:
    Value: !If [SmallRegion, "50", "200"]
  BuyerSecretArn:
    Condition: Deployed
    Value: !Ref BuyerSecret
  AdminSecretArn:
    Condition: Deployed
    Value: !Ref AdminSecret
  LedgerTableName:
    Value: !If [LedgerRestored, !Ref RestoredLedger, !Ref LedgerTable]
  CatalogTableName:
    Value: !If [CatalogRestored, !Ref RestoredCatalog, !Ref CatalogTable]
  LogGroup:
    Condition: Deployed
    Value: !Ref Logs
  AlarmTopicArn:
    Condition: Deployed
    Value: !GetAtt Alarms.Outputs.TopicArn
  Dashboard:
    Condition: Deployed
    Value: !Sub https://console.aws.amazon.com/cloudwatch/home?region=${AWS::Region}#dashboards/dashboard/${Alarms.Outputs.Dashboard}
  UserPoolId:
    Condition: HasCognito
    Value: !GetAtt SignIn.Outputs.PoolId
