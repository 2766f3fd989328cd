AWSTemplateFormatVersion: "2010-09-09"
Description: Seckill's gate and cache, on ElastiCache Serverless for Valkey

Parameters:
  Name:
    Type: String
    AllowedPattern: "[a-z][a-z0-9-]{0,39}"
    Description: Names the cache and its user. IAM tokens are signed for it.
  SubnetIds:
    Type: List<AWS::EC2::Subnet::Id>
  SecurityGroupId:
    Type: AWS::EC2::SecurityGroup::Id
  MinimumEcpu:
    Type: String
    Description: Empty if none was ever set. ElastiCache takes 0 to remove one.

Conditions:
  HasMinimum: !Not [!Equals [!Ref MinimumEcpu, ""]]

Resources:
  User:
    Type: AWS::ElastiCache::User
    Properties:
      Engine: valkey
      # With IAM these two must be the same.
      UserId: !Ref Name
      UserName: !Ref Name
      AuthenticationMode: {Type: iam}
      AccessString: on ~* +@all -@dangerous

  # A Valkey group turns the default user off.
  Users:
    Type: AWS::ElastiCache::UserGroup
    Properties:
      Engine: valkey
      UserGroupId: !Ref Name
      UserIds: [!Ref User]

  # It is always encrypted, in transit and at rest. It keeps no snapshots: the gate is rebuilt from the ledger.
  Cache:
    Type: AWS::ElastiCache::ServerlessCache
    Properties:
      ServerlessCacheName: !Ref Name
      Engine: valkey
      MajorEngineVersion: "8"
      UserGroupId: !Ref Users
      SubnetIds: !Ref SubnetIds
      SecurityGroupIds: [!Ref SecurityGroupId]
      CacheUsageLimits: !If [HasMinimum, {ECPUPerSecond: {Minimum: !Ref MinimumEcpu}}, !Ref AWS::NoValue]

  ConnectPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: elasticache:Connect
            Resource: [!GetAtt Cache.ARN, !GetAtt User.Arn]

Outputs:
  Url:
    Value: !Sub rediss://${Name}@${Cache.Endpoint.Address}:${Cache.Endpoint.Port}?cluster=true&iam_cache=${Name}
  PolicyArn:
    Value: !Ref ConnectPolicy
