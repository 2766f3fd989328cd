AWSTemplateFormatVersion: "2010-09-09"
Description: Seckill's sign-in for admins, on Cognito

Parameters:
  Name:
    Type: String
    AllowedPattern: "[a-z][a-z0-9-]{0,62}"
    Description: The start of the sign-in page's host name, which no other pool in the Region may have.
  PublicUrl:
    Type: String
  KeptPoolId:
    Type: String
    Description: A pool that this template made earlier, to use in place of a new one.

Conditions:
  NewPool: !Equals [!Ref KeptPoolId, ""]

Resources:
  # Cognito=false deletes this stack, and `sam deploy` does not show what is in it. So the admins and their group outlive it.
  Pool:
    Type: AWS::Cognito::UserPool
    Condition: NewPool
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      DeletionProtection: ACTIVE
      UserPoolName: !Ref Name
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}
      UsernameAttributes: [email]
      UsernameConfiguration: {CaseSensitive: false}
      AutoVerifiedAttributes: [email]
      AccountRecoverySetting:
        RecoveryMechanisms: [{Name: verified_email, Priority: 1}]
      # An admin can refund orders and read addresses.
      MfaConfiguration: "ON"
      EnabledMfas: [SOFTWARE_TOKEN_MFA]
      Policies:
        PasswordPolicy: {MinimumLength: 14, TemporaryPasswordValidityDays: 3}

  Admins:
    Type: AWS::Cognito::UserPoolGroup
    Condition: NewPool
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties: {UserPoolId: !Ref Pool, GroupName: admins}

  Domain:
    Type: AWS::Cognito::UserPoolDomain
    Properties: {UserPoolId: !If [NewPool, !Ref Pool, !Ref KeptPoolId], Domain: !Ref Name}

  # It has no secret: PKCE binds each code to the login that asked for it.
  Client:
    Type: AWS::Cognito::UserPoolClient
    Properties:
      UserPoolId: !If [NewPool, !Ref Pool, !Ref KeptPoolId]
      SupportedIdentityProviders: [COGNITO]
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows: [code]
      AllowedOAuthScopes: [openid, email, profile]
      CallbackURLs: [!Sub "${PublicUrl}/auth/callback"]
      PreventUserExistenceErrors: ENABLED

Outputs:
  PoolId:
    Value: !If [NewPool, !Ref Pool, !Ref KeptPoolId]
  Issuer:
    Value: !If [NewPool, !GetAtt Pool.ProviderURL, !Sub "https://cognito-idp.${AWS::Region}.${AWS::URLSuffix}/${KeptPoolId}"]
  ClientId:
    Value: !Ref Client
  Group:
    Value: admins
