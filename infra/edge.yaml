AWSTemplateFormatVersion: "2010-09-09"
Description: Seckill's edge, on CloudFront

Parameters:
  Name:
    Type: String
    Description: Starts the names of the policies, which are shared by all of an account's Regions.
  ApiHost:
    Type: String
  ApiStage:
    Type: String
  OriginSecretArn:
    Type: String
  PublicUrl:
    Type: String
  CertificateArn:
    Type: String
  WebAclArn:
    Type: String
  CorsOrigins:
    Type: String

Conditions:
  HasDomain: !Not [!Equals [!Ref CertificateArn, ""]]
  HasWebAcl: !Not [!Equals [!Ref WebAclArn, ""]]
  HasCors: !Not [!Equals [!Ref CorsOrigins, ""]]

Mappings:
  Managed:
    CachingDisabled: {Id: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad}
    # Besides the viewer's own headers, it sends CloudFront-Viewer-Address.
    AllViewerExceptHostHeader: {Id: b689b0a8-53d0-40ab-baf2-68738e2966ac}

Resources:
  # A reply is kept only as long as its Cache-Control says. No header is in the key, so a crowd's misses collapse.
  PublicCaching:
    Type: AWS::CloudFront::CachePolicy
    Properties:
      CachePolicyConfig:
        Name: !Sub ${Name}-public
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 31536000
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingBrotli: true
          EnableAcceptEncodingGzip: true
          CookiesConfig: {CookieBehavior: none}
          HeadersConfig: {HeaderBehavior: none}
          QueryStringsConfig: {QueryStringBehavior: all}

  # No token or cookie goes with a public read, so what is cached cannot depend on who asked.
  PublicRequests:
    Type: AWS::CloudFront::OriginRequestPolicy
    Properties:
      OriginRequestPolicyConfig:
        Name: !Sub ${Name}-public
        CookiesConfig: {CookieBehavior: none}
        HeadersConfig: {HeaderBehavior: whitelist, Headers: [CloudFront-Viewer-Address]}
        QueryStringsConfig: {QueryStringBehavior: none}

  # Added on the way out, so cached replies and API Gateway's own errors have these headers too.
  Cors:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Condition: HasCors
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub ${Name}-cors
        CorsConfig:
          OriginOverride: true
          AccessControlAllowCredentials: false
          AccessControlAllowOrigins: {Items: !Split [",", !Ref CorsOrigins]}
          AccessControlAllowMethods: {Items: [GET, HEAD, OPTIONS, POST, PUT, PATCH, DELETE]}
          AccessControlAllowHeaders: {Items: [Authorization, Content-Type, Idempotency-Key, If-None-Match, Sale-Pass]}
          AccessControlExposeHeaders: {Items: [Retry-After, Link, ETag]}

  # Preflights end here. At API Gateway they would double a rush.
  Preflight:
    Type: AWS::CloudFront::Function
    Condition: HasCors
    Properties:
      Name: !Sub ${Name}-preflight
      AutoPublish: true
      FunctionConfig: {Comment: Answers CORS preflights, Runtime: cloudfront-js-2.0}
      FunctionCode: !Sub |
        var origins = '${CorsOrigins}'.split(',');

        function handler(event) {
          var request = event.request;
          if (request.method !== 'OPTIONS') return request;
          var origin = request.headers.origin;
          if (!origin || origins.indexOf(origin.value) < 0) return { statusCode: 204 };
          return {
            statusCode: 204,
            headers: {
              'access-control-allow-origin': { value: origin.value },
              'access-control-allow-methods': { value: 'GET, HEAD, OPTIONS, POST, PUT, PATCH, DELETE' },
              'access-control-allow-headers': { value: 'Authorization, Content-Type, Idempotency-Key, If-None-Match, Sale-Pass' },
              'access-control-max-age': { value: '7200' },
            },
          };
        }

  Distribution:
    Type: AWS::CloudFront::Distribution
    Properties:
      DistributionConfig:
        Enabled: true
        Comment: !Ref Name
        HttpVersion: http2and3
        IPV6Enabled: true
        # The slashes keep Select in range when there is no PublicUrl.
        Aliases: !If [HasDomain, [!Select [2, !Split [/, !Sub "${PublicUrl}//"]]], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - {AcmCertificateArn: !Ref CertificateArn, SslSupportMethod: sni-only, MinimumProtocolVersion: TLSv1.2_2021}
          - {CloudFrontDefaultCertificate: true}
        WebACLId: !If [HasWebAcl, !Ref WebAclArn, !Ref AWS::NoValue]
        Origins:
          - Id: api
            DomainName: !Ref ApiHost
            OriginPath: !Sub /${ApiStage}
            CustomOriginConfig: {OriginProtocolPolicy: https-only, OriginSSLProtocols: [TLSv1.2], OriginKeepaliveTimeout: 60}
            OriginCustomHeaders:
              - {HeaderName: Seckill-Origin-Secret, HeaderValue: !Sub "{{resolve:secretsmanager:${OriginSecretArn}}}"}
        # These would be cached for 10 s. A public read's 5xx is kept for one, so that an outage does not send the whole
        # crowd to API Gateway. A behaviour with CachingDisabled keeps no error, whatever is set here.
        CustomErrorResponses:
          - {ErrorCode: 404, ErrorCachingMinTTL: 0}
          - {ErrorCode: 414, ErrorCachingMinTTL: 0}
          - {ErrorCode: 500, ErrorCachingMinTTL: 1}
          - {ErrorCode: 501, ErrorCachingMinTTL: 1}
          - {ErrorCode: 502, ErrorCachingMinTTL: 1}
          - {ErrorCode: 503, ErrorCachingMinTTL: 1}
          - {ErrorCode: 504, ErrorCachingMinTTL: 1}
        # Whatever is not listed as public goes through whole, and is never cached.
        DefaultCacheBehavior:
          TargetOriginId: api
          ViewerProtocolPolicy: redirect-to-https
          AllowedMethods: [GET, HEAD, OPTIONS, POST, PUT, PATCH, DELETE]
          CachePolicyId: !FindInMap [Managed, CachingDisabled, Id]
          OriginRequestPolicyId: !FindInMap [Managed, AllViewerExceptHostHeader, Id]
          ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
          FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
        # The first pattern that matches wins.
        CacheBehaviors:
          - PathPattern: /api/sales/*/*
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS, POST, PUT, PATCH, DELETE]
            CachePolicyId: !FindInMap [Managed, CachingDisabled, Id]
            OriginRequestPolicyId: !FindInMap [Managed, AllViewerExceptHostHeader, Id]
            ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
            FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
          - PathPattern: /api/sales*
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS]
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
            ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
            FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
          - PathPattern: /api/products*
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS]
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
            ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
            FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
          - PathPattern: /api/openapi.json
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS]
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
            ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
            FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
          - PathPattern: /api/payment-settings
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            AllowedMethods: [GET, HEAD, OPTIONS]
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
            ResponseHeadersPolicyId: !If [HasCors, !Ref Cors, !Ref AWS::NoValue]
            FunctionAssociations: !If [HasCors, [{EventType: viewer-request, FunctionARN: !GetAtt Preflight.FunctionARN}], !Ref AWS::NoValue]
          - PathPattern: /assets/*
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
          - PathPattern: /admin
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true
          - PathPattern: /
            TargetOriginId: api
            ViewerProtocolPolicy: redirect-to-https
            CachePolicyId: !Ref PublicCaching
            OriginRequestPolicyId: !Ref PublicRequests
            Compress: true

Outputs:
  DomainName:
    Value: !GetAtt Distribution.DomainName
