/**
 * The API's types, found by route in the file that `make generate` writes from docs/openapi.json.
 * No schema is named here, so renaming one changes nothing, while renaming a field or a route fails tsc.
 */
declare namespace Api {
  type Paths = import("openapi").paths;
  type Method = "GET" | "POST" | "PATCH" | "DELETE";
  type Operation<M extends Method, R> = Paths[R & keyof Paths][Lowercase<M>];
  type Route<M extends Method> = { [R in keyof Paths]: Operation<M, R> extends object ? R : never }[keyof Paths];
  type Params<M extends Method, R> =
    Operation<M, R> extends { parameters: { path?: infer Path; query?: infer Query } } ? OrEmpty<Path> & OrEmpty<Query> : never;
  type Body<M extends Method, R> = Operation<M, R> extends { requestBody?: infer Request } ? Json<Request> : never;
  type Reply<M extends Method, R> = Operation<M, R> extends { responses: infer All } ? NoNulls<Json<All[keyof All & number]>> : never;
  type Get<R extends Route<"GET">> = Reply<"GET", R>;

  type OrEmpty<T> = T extends object ? T : unknown;
  type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : undefined;
  /** The document allows null for an optional list, but the server leaves an empty one out. */
  type NoNulls<T> = T extends null ? never : { [Key in keyof T]: NoNulls<T[Key]> };

  type Sale = Get<"/api/sales/{id}">;
  type Phase = Sale["phase"];
  type Product = Get<"/api/products/{sku}">;
  type Challenge = Reply<"POST", "/api/sales/{id}/challenges">;
  type Pass = Reply<"POST", "/api/sales/{id}/passes">;
  type Position = Get<"/api/sales/{id}/place">;
  type Order = Get<"/api/admin/orders/{id}">;
  type Refund = NonNullable<Order["refunds"]>[number];
  type Entry = Get<"/api/account/entries">["items"][number];
  type PaymentSettings = Get<"/api/payment-settings">;
}

/** The same for the console, whose routes leave out "/api/admin". */
declare namespace Admin {
  type WithoutPrefix<R> = R extends `/api/admin${infer Rest}` ? Rest : never;
  type Route<M extends Api.Method> = WithoutPrefix<Api.Route<M>>;
  type Params<M extends Api.Method, R extends string> = Api.Params<M, `/api/admin${R}`>;
  type Body<M extends Api.Method, R extends string> = Api.Body<M, `/api/admin${R}`>;
  type Reply<M extends Api.Method, R extends string> = Api.Reply<M, `/api/admin${R}`>;
  type Get<R extends Route<"GET">> = Reply<"GET", R>;

  type Sale = Get<"/sales/{id}">;
  type Audit = Get<"/sales/{id}/audit">;
  type Suspect = Get<"/sales/{id}/suspects">["items"][number];
  type Block = Get<"/blocks">["items"][number];
  type TopUp = Get<"/top-ups">["items"][number];
  type Report = Reply<"POST", "/reconcile">;
  type Webhook = Get<"/webhooks/{id}">;
  type Delivery = Get<"/webhooks/{id}/deliveries">["items"][number];
}
