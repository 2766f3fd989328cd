AWSTemplateFormatVersion: "2010-09-09"
Description: Seckill's alarms and dashboard

# docs/guides/runbook.md has a section for each alarm, under its logical id.

Parameters:
  Stack:
    Type: String
    Description: The root stack's name, which is also the API's, and the dimension of Seckill's own metrics.
  Email:
    Type: String
  Cache: {Type: String}
  LedgerTable: {Type: String}
  OrderQueue: {Type: String}
  GateQueue: {Type: String}
  TimerQueue: {Type: String}
  WebhookQueue: {Type: String}
  OrderDeadLetters: {Type: String}
  GateDeadLetters: {Type: String}
  TimerDeadLetters: {Type: String}
  WebhookDeadLetters: {Type: String}
  PlaceFunction: {Type: String}
  ExpireFunction: {Type: String}
  ApplyFunction: {Type: String}
  NotifyFunction: {Type: String}
  ReconcileFunction: {Type: String}
  IndexFunction: {Type: String}

Conditions:
  HasEmail: !Not [!Equals [!Ref Email, ""]]

Resources:
  # Not encrypted: CloudWatch cannot publish under the key that AWS manages, and a message holds only an alarm's state.
  Topic:
    Type: AWS::SNS::Topic

  Subscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties: {TopicArn: !Ref Topic, Protocol: email, Endpoint: !Ref Email}

  DeadLetters:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-DeadLetters
      AlarmDescription: A message has failed five times.
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: order
          ReturnData: false
          MetricStat: {Period: 60, Stat: Maximum, Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !Ref OrderDeadLetters}]}}
        - Id: gate
          ReturnData: false
          MetricStat: {Period: 60, Stat: Maximum, Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !Ref GateDeadLetters}]}}
        - Id: timer
          ReturnData: false
          MetricStat: {Period: 60, Stat: Maximum, Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !Ref TimerDeadLetters}]}}
        - Id: webhook
          ReturnData: false
          MetricStat: {Period: 60, Stat: Maximum, Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !Ref WebhookDeadLetters}]}}
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: ignore
      AlarmActions: [!Ref Topic]

  OrdersWaiting:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-OrdersWaiting
      AlarmDescription: Winners have waited a minute for their orders.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !Ref OrderQueue}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 60
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  GateWaiting:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-GateWaiting
      AlarmDescription: Returned units and repairs have waited a minute to reach the gate.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !Ref GateQueue}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 60
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  TimersWaiting:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-TimersWaiting
      AlarmDescription: Unpaid orders and refunds are five minutes overdue.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !Ref TimerQueue}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 300
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  WebhooksWaiting:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-WebhooksWaiting
      AlarmDescription: Webhooks are half an hour behind.
      Namespace: AWS/SQS
      MetricName: ApproximateAgeOfOldestMessage
      Dimensions: [{Name: QueueName, Value: !Ref WebhookQueue}]
      Statistic: Maximum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1800
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  ApiErrors:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-ApiErrors
      AlarmDescription: The API has answered five or more requests with a 5xx in each of two minutes.
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{Name: ApiName, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 5
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  RequestsFailing:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-RequestsFailing
      AlarmDescription: A request has failed for a reason that the function did not expect.
      Namespace: Seckill
      MetricName: RequestsFailed
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  WorkerErrors:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-WorkerErrors
      AlarmDescription: A function behind a queue, the stream or the schedule has crashed or timed out in each of two minutes.
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: place
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref PlaceFunction}]}}
        - Id: expire
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ExpireFunction}]}}
        - Id: apply
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ApplyFunction}]}}
        - Id: notify
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref NotifyFunction}]}}
        - Id: reconcile
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref ReconcileFunction}]}}
        - Id: index
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref IndexFunction}]}}
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  LambdaThrottles:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-LambdaThrottles
      AlarmDescription: Lambda is refusing calls in this Region. All of its functions share one quota.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  LedgerThrottles:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-LedgerThrottles
      AlarmDescription: DynamoDB has throttled the ledger in each of two minutes.
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: reads
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: ReadThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}]}}
        - Id: writes
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}]}}
        # The table's own metric leaves its indexes out.
        - Id: bySale
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}, {Name: GlobalSecondaryIndexName, Value: bySale}]}}
        - Id: byOwner
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}, {Name: GlobalSecondaryIndexName, Value: byOwner}]}}
        - Id: byAge
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}, {Name: GlobalSecondaryIndexName, Value: byAge}]}}
        - Id: byChange
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}, {Name: GlobalSecondaryIndexName, Value: byChange}]}}
        - Id: due
          ReturnData: false
          MetricStat: {Period: 60, Stat: Sum, Metric: {Namespace: AWS/DynamoDB, MetricName: WriteThrottleEvents, Dimensions: [{Name: TableName, Value: !Ref LedgerTable}, {Name: GlobalSecondaryIndexName, Value: due}]}}
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  CacheUnreachable:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-CacheUnreachable
      AlarmDescription: A function cannot reach Valkey. While that lasts, buying is refused.
      Namespace: Seckill
      MetricName: BreakerOpen
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  CacheSignInThrottled:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-CacheSignInThrottled
      AlarmDescription: ElastiCache is refusing new connections for their rate. New instances answer 503.
      Namespace: AWS/ElastiCache
      MetricName: IamAuthenticationThrottling
      Dimensions: [{Name: clusterId, Value: !Ref Cache}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  CacheThrottled:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-CacheThrottled
      AlarmDescription: ElastiCache is refusing commands for their rate.
      Namespace: AWS/ElastiCache
      MetricName: ThrottledCmds
      Dimensions: [{Name: clusterId, Value: !Ref Cache}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  Repairs:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-Repairs
      AlarmDescription: The gate differed from the ledger, or work was left undone, and it has been repaired.
      Namespace: Seckill
      MetricName: Repairs
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  ReconcileFailing:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-ReconcileFailing
      AlarmDescription: Reconcile has left work unfinished in each of three minutes.
      Namespace: Seckill
      MetricName: ReconcileFailures
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  ReconcileSilent:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-ReconcileSilent
      AlarmDescription: Reconcile has not run for five minutes.
      Namespace: Seckill
      MetricName: ReconcileRuns
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 5
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref Topic]

  ProviderFailing:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-ProviderFailing
      AlarmDescription: Stripe cannot be reached, or has failed a refund. Units with an open checkout stay held for up to 15 minutes.
      Namespace: Seckill
      MetricName: ProviderFailures
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  PaymentDisputed:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-PaymentDisputed
      AlarmDescription: A buyer has disputed a payment. Answer it in Stripe's dashboard before its deadline.
      Namespace: Seckill
      MetricName: DisputesOpened
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  WebhooksFailed:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-WebhooksFailed
      AlarmDescription: A delivery to a webhook has been given up.
      Namespace: Seckill
      MetricName: WebhooksFailed
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  SearchFailing:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-SearchFailing
      AlarmDescription: OpenSearch has failed searches in each of three minutes. Buyers get a plainer search.
      Namespace: Seckill
      MetricName: SearchFailures
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  CapacityLeftOn:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${Stack}-CapacityLeftOn
      AlarmDescription: For an hour, capacity has been billed with no sale near. `seckill prepare --undo` takes it back.
      Namespace: Seckill
      MetricName: CapacityUnused
      Dimensions: [{Name: Stack, Value: !Ref Stack}]
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 12
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Topic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      # Dashboards' names are shared by all Regions.
      DashboardName: !Sub ${Stack}-${AWS::Region}
      DashboardBody: !Sub |
        {"start": "-PT1H", "widgets": [
          {"type": "alarm", "width": 24, "height": 3, "properties": {"title": "Alarms", "sortBy": "stateUpdatedTimestamp", "alarms": [
            "${DeadLetters.Arn}", "${OrdersWaiting.Arn}", "${GateWaiting.Arn}", "${TimersWaiting.Arn}",
            "${WebhooksWaiting.Arn}", "${ApiErrors.Arn}", "${WorkerErrors.Arn}", "${LambdaThrottles.Arn}",
            "${LedgerThrottles.Arn}", "${CacheUnreachable.Arn}", "${Repairs.Arn}", "${ReconcileFailing.Arn}",
            "${ReconcileSilent.Arn}", "${ProviderFailing.Arn}", "${WebhooksFailed.Arn}", "${SearchFailing.Arn}",
            "${RequestsFailing.Arn}", "${CacheSignInThrottled.Arn}", "${CacheThrottled.Arn}", "${CapacityLeftOn.Arn}",
            "${PaymentDisputed.Arn}"]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Attempts to buy, sold out aside", "region": "${AWS::Region}", "period": 60, "stat": "Sum", "metrics": [
            ["Seckill", "BuyAccepted", "Stack", "${Stack}"],
            ["Seckill", "BuyRefused", "Stack", "${Stack}"],
            ["Seckill", "BuyRateLimited", "Stack", "${Stack}"],
            ["Seckill", "BuyUnavailable", "Stack", "${Stack}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Orders", "region": "${AWS::Region}", "period": 60, "stat": "Sum", "metrics": [
            ["Seckill", "OrdersPlaced", "Stack", "${Stack}"],
            ["Seckill", "OrdersRejected", "Stack", "${Stack}"],
            ["Seckill", "OrdersPaid", "Stack", "${Stack}"],
            ["Seckill", "OrdersCancelled", "Stack", "${Stack}"],
            ["Seckill", "OrdersExpired", "Stack", "${Stack}"],
            ["Seckill", "OrdersRefunded", "Stack", "${Stack}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Requests that passed the edge", "region": "${AWS::Region}", "period": 60, "stat": "Sum", "metrics": [
            ["AWS/ApiGateway", "Count", "ApiName", "${Stack}"],
            ["AWS/ApiGateway", "4XXError", "ApiName", "${Stack}"],
            ["AWS/ApiGateway", "5XXError", "ApiName", "${Stack}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "API latency, p99 (ms)", "region": "${AWS::Region}", "period": 60, "stat": "p99", "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiName", "${Stack}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Oldest message (s)", "region": "${AWS::Region}", "period": 60, "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${OrderQueue}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${GateQueue}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${TimerQueue}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${WebhookQueue}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Dead letters", "region": "${AWS::Region}", "period": 60, "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${OrderDeadLetters}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${GateDeadLetters}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${TimerDeadLetters}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${WebhookDeadLetters}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Lambda concurrency in the Region", "region": "${AWS::Region}", "period": 60, "stat": "Maximum", "metrics": [
            ["AWS/Lambda", "ConcurrentExecutions"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Throttles", "region": "${AWS::Region}", "period": 60, "stat": "Sum", "metrics": [
            ["AWS/Lambda", "Throttles"],
            ["AWS/ElastiCache", "IamAuthenticationThrottling", "clusterId", "${Cache}"],
            ["AWS/ElastiCache", "ThrottledCmds", "clusterId", "${Cache}"],
            ["AWS/DynamoDB", "ReadThrottleEvents", "TableName", "${LedgerTable}"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}", "GlobalSecondaryIndexName", "bySale"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}", "GlobalSecondaryIndexName", "byOwner"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}", "GlobalSecondaryIndexName", "byAge"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}", "GlobalSecondaryIndexName", "byChange"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}", "GlobalSecondaryIndexName", "due"],
            ["AWS/DynamoDB", "WriteThrottleEvents", "TableName", "${LedgerTable}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Faults and repairs", "region": "${AWS::Region}", "period": 60, "stat": "Sum", "metrics": [
            ["Seckill", "Repairs", "Stack", "${Stack}"],
            ["Seckill", "ReconcileFailures", "Stack", "${Stack}"],
            ["Seckill", "BreakerOpen", "Stack", "${Stack}"],
            ["Seckill", "RequestsFailed", "Stack", "${Stack}"],
            ["Seckill", "ProviderFailures", "Stack", "${Stack}"],
            ["Seckill", "WebhooksFailed", "Stack", "${Stack}"],
            ["Seckill", "SearchFailures", "Stack", "${Stack}"]]}}
        ]}

Outputs:
  TopicArn:
    Value: !Ref Topic
  Dashboard:
    Value: !Ref Dashboard
