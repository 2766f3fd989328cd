import { useMemo } from "preact/hooks";
import { newKey } from "../../lib/api.js";
import { badge, link } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { navigate, url } from "../../lib/router.js";
import { change, read } from "../api.js";
import { FormFooter, useEdit } from "../forms/edit.js";
import { checkbox, money, text, webAddress } from "../forms/field_types.js";
import { Fields } from "../forms/fields.js";
import { useForm } from "../forms/form.js";
import { useSubmit } from "../forms/submit.js";
import { ChangeButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { SearchBox, useFilters } from "../ui/filters.js";
import { Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { toast } from "../ui/toast.js";

const back = ["#/products", t("Products")];

/** @type {import("../forms/form.js").Field[]} */
const fields = [
  { name: "name", label: t("Name"), type: text(), wide: true },
  { name: "sku", label: t("SKU"), type: text(100), hint: t("It cannot change later.") },
  { name: "price", label: t("Usual price"), type: money(), hint: t("With tax") },
  { name: "description", label: t("Description"), type: text(10_000, "textarea"), optional: true, wide: true },
  { name: "imageUrl", label: t("Picture address"), type: webAddress, optional: true, wide: true },
  { name: "listed", label: t("Show in the storefront's catalogue"), type: checkbox },
];

/** @type {import("../ui/table.js").Column<Api.Product>[]} */
const columns = [
  [
    t("Product"),
    (product) => html`<span class="product">
      ${product.imageUrl ? html`<img src=${product.imageUrl} alt="" loading="lazy" />` : html`<span class="no-picture" />`}
      ${link(url`#/products/${product.sku}`, product.name)}
    </span>`,
  ],
  [t("SKU"), (product) => html`<code>${product.sku}</code>`],
  [t("Status"), (product) => (product.listed ? badge(t("Listed"), "good") : badge(t("Unlisted|product")))],
  [t("Usual price"), (product) => formatMoney(product.price), "number"],
];

export function ProductsPage() {
  const { filters, set } = useFilters();
  const emptyText = filters.q
    ? t("No product matches. Try other words.")
    : t("There are no products yet. Add one, and then put it on sale.");
  return html`<${Page} title=${back[1]} actions=${html`<${ChangeButton} look="primary" href="#/products/-/new">${t("Add a product")}<//>`}>
    <div class="card">
      <${SearchBox} label=${t("Search products")} button=${t("Search")} value=${filters.q} find=${(/** @type {string} */ q) => set({ q })} />
      <${List} route="/products" params=${{ q: filters.q }} columns=${columns} emptyText=${emptyText} />
    </div>
  <//>`;
}

export function NewProductPage() {
  const key = useMemo(newKey, []);
  const form = useForm(fields, { listed: true });
  const submit = useSubmit(form, async ({ values }) => {
    const product = await change("POST", "/products", {}, values, key);
    toast(t("Product added."));
    navigate(url`#/products/${product.sku}`, { replace: true });
  });
  return html`<${Page} narrow title=${t("New product")} back=${back}>
    <form class="stack" ...${submit.attributes}>
      <div class="card"><${Fields} form=${form} fields=${fields} /></div>
      <${FormFooter} submit=${submit} label=${t("Add the product")} back=${back[0]} />
    </form>
  <//>`;
}

/** @param {Api.Product} product */
const remove = (product) =>
  openDialog({
    title: t("Delete {product}?", { product: product.name }),
    text: t("Its past sales and orders stay. This cannot be undone."),
    button: t("Delete the product"),
    danger: true,
    onConfirm: () => change("DELETE", "/products/{sku}", { sku: product.sku }).then(() => navigate("#/products")),
    successText: t("Product deleted."),
  });

/** @param {{id: string}} props */
export function ProductPage({ id }) {
  const reload = () => read("/products/{sku}", { sku: id });
  const poll = usePoll(reload, [id]);
  const actions =
    poll.data &&
    html`<${ChangeButton} look="danger" onClick=${() => poll.data && remove(poll.data)}>${t("Delete")}<//>
      <${ChangeButton} href=${url`#/sales/-/new?sku=${id}`}>${t("Put on sale")}<//>`;
  return html`<${Page} narrow title=${poll.data?.name ?? t("Product")} back=${back} actions=${actions}>
    ${loaded(poll, (product) => html`<${ProductEditor} product=${product} reload=${reload} />`)}
  <//>`;
}

const editable = fields.map((field) => ({ ...field, locked: field.name === "sku" }));

/** @param {{product: Api.Product, reload: () => Promise<Api.Product>}} props */
function ProductEditor({ product, reload }) {
  const { form, submit, conflict } = useEdit({
    fields: editable,
    record: product,
    reload,
    save: (changes, { version }) => change("PATCH", "/products/{sku}", { sku: product.sku }, { ...changes, version }),
    done: "#/products",
  });
  return html`<form class="stack" ...${submit.attributes}>
    <div class="card"><${Fields} form=${form} fields=${editable} /></div>
    <${FormFooter} submit=${submit} label=${t("Save")} back=${back[0]}>${conflict}<//>
  </form>`;
}
