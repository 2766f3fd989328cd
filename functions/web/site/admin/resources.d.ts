/** The parts of the admin API's answers that the console reads. docs/openapi.json has the rest. */
declare namespace Admin {
  interface Page<T> {
    items: T[];
    nextCursor?: string;
  }

  interface Product {
    sku: string;
    name: string;
    description: string;
    imageUrl: string;
    price: number;
    listed: boolean;
    version: number;
  }

  interface Sale {
    id: string;
    sku: string;
    name: string;
    group: string;
    label: string;
    price: number;
    shippingFee: number;
    stock: number;
    available: number;
    limitPerBuyer: number;
    startsAt: string;
    endsAt: string;
    phase: "upcoming" | "open" | "reserved" | "sold_out" | "paused" | "ended";
    paused: boolean;
    listed: boolean;
    test: boolean;
    challenge: string;
    admission: string;
    passesFrom: string;
    entriesCloseAt: string;
    turnSeconds: number;
    turn?: { number: number; endsAt?: string; open: boolean };
    autoBlock: boolean;
    paymentWindowSeconds: number;
    createdAt: string;
    version: number;
  }

  interface Audit {
    ok: boolean;
    stock: number;
    available: number;
    held: number;
    sold: number;
    queued: number;
    gateAvailable: number;
    problems: string[];
  }

  interface Transfer {
    id: string;
    method: string;
    status: string;
    amount: number;
    createdAt: string;
  }

  interface Dispute {
    id: string;
    paymentId?: string;
    topUpId?: string;
    status: "open" | "dismissed" | "lost" | "won";
    amount: number;
    reason?: string;
    overridden?: boolean;
    createdAt: string;
  }

  interface TopUp extends Transfer {
    buyer: string;
    owed: number;
    test?: boolean;
    refunds?: Transfer[];
    disputes?: Dispute[];
  }

  interface Order {
    id: string;
    saleId: string;
    buyer: string;
    sku: string;
    name: string;
    label?: string;
    quantity: number;
    amount: number;
    status: "pending_payment" | "paid" | "cancelled" | "expired" | "refunded" | "rejected";
    reason?: string;
    payBy?: string;
    cancelRequestedAt?: string;
    archived?: boolean;
    test?: boolean;
    hasDetails?: boolean;
    contact?: Record<string, string>;
    shipTo?: Record<string, string>;
    fulfilment?: { carrier?: string; tracking?: string; fulfilledAt: string };
    payments?: (Transfer & { reference?: string; surplus?: boolean; test?: boolean })[];
    refunds?: (Transfer & { paymentId: string; external?: boolean; failureReason?: string })[];
    disputes?: Dispute[];
    metadata: Record<string, string>;
    createdAt: string;
    version: number;
  }

  interface Entry {
    id: string;
    kind: "credit" | "payment" | "refund" | "top_up" | "top_up_taken_back" | "top_up_restored";
    test?: boolean;
    amount: number;
    balance: number;
    orderId?: string;
    createdAt: string;
  }

  interface Report {
    id: string;
    startedAt: string;
    sales: number;
    repairs: number;
    overdue: boolean;
    failures: string[];
    repaired: { saleId: string; holds: number; rebuilds: number; resent: number; settings: number }[];
  }

  interface Target {
    buyer?: string;
    cidr?: string;
  }

  interface Block extends Target {
    id: string;
    reason?: string;
    saleId?: string;
    expiresAt?: string;
    createdAt: string;
  }

  interface Suspect extends Target {
    address?: string;
    score: number;
    strong: boolean;
    blocked: boolean;
    reasons: { signal: "request_rate"; value: number; typical: number; detail: string }[];
  }

  interface Webhook {
    id: string;
    url: string;
    createdAt: string;
    disabledAt?: string;
  }

  interface Delivery {
    id: string;
    type: string;
    status: "pending" | "delivered" | "failed";
    attempts: number;
    lastResult?: string;
    nextAttemptAt?: string;
    createdAt: string;
  }
}
