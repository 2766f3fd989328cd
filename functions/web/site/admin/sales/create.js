import { useMemo, useState } from "preact/hooks";
import { now } from "../../lib/clock.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { navigate, url, useRoute } from "../../lib/router.js";
import { change, read } from "../api.js";
import { FormFooter } from "../forms/edit.js";
import { checkbox } from "../forms/field_types.js";
import { Fields } from "../forms/fields.js";
import { useForm } from "../forms/form.js";
import { useSubmit } from "../forms/submit.js";
import { loaded } from "../ui/failure.js";
import { Card, Page } from "../ui/page.js";
import { toast } from "../ui/toast.js";
import { ProductPicker } from "./product_picker.js";
import { SettingCards, settingsOf } from "./settings.js";
import { Sizes, useSizes } from "./sizes.js";
import { sizesOf } from "./status.js";

const HOUR_MS = 3_600_000;

/** @typedef {{base: {sku: string, group?: string}, existing: string[]}} Start */

/** @type {(sku: string) => Promise<Start>} */
async function fromProduct(sku) {
  const { name, price } = await read("/products/{sku}", { sku });
  const start = Math.ceil(now() / HOUR_MS) * HOUR_MS;
  const base = {
    sku,
    name,
    listPrice: price,
    shippingFee: 0,
    limitPerBuyer: 1,
    startsAt: new Date(start).toISOString(),
    endsAt: new Date(start + HOUR_MS).toISOString(),
    admission: "race",
    challenge: "none",
    turnSeconds: 60,
    paymentWindowSeconds: 1800,
    rateLimits: { perBuyer: 5, perBuyerMinute: 0, perAddress: 20, perSale: 1000 },
    listed: true,
  };
  return { base, existing: [] };
}

/** @type {(id: string) => Promise<Start>} */
async function fromSale(id) {
  const base = await read("/sales/{id}", { id });
  return { base, existing: (await sizesOf(base)).map((sale) => sale.label) };
}

/** With a sale's id it adds sizes to that sale's group. With "-" it starts from a product. @param {{id: string}} props */
export function NewSalePage({ id }) {
  const sku = useRoute().query.get("sku");
  const adding = id !== "-";
  const start = usePoll(async () => (adding ? fromSale(id) : sku === null ? null : fromProduct(sku)), [id, sku]);
  const back = adding ? [url`#/sales/${id}`, t("Sale")] : ["#/sales", t("Sales")];
  return html`<${Page} key=${sku} narrow title=${adding ? t("Add sizes") : t("New sale")} back=${back}>
    ${loaded(start, (from) => (from ? html`<${NewSale} ...${from} back=${back[0]} />` : html`<${ProductPicker} />`))}
  <//>`;
}

const testField = {
  name: "test",
  label: t("This is a test sale"),
  type: checkbox,
  hint: t("It is in no public list, total or webhook. This cannot change later."),
};

/** @param {Start & {back: string}} props */
function NewSale({ base, existing, back }) {
  const [created, setCreated] = useState(/** @type {Record<string, Admin.Sale>} */ ({}));
  const settings = useMemo(() => {
    const shared = settingsOf({ isNew: true });
    return { ...shared, more: [...shared.more, testField] };
  }, []);
  const sizes = useSizes(existing, created);
  const form = useForm([...Object.values(settings).flat(), ...sizes.rows.flat()], base);

  const submit = useSubmit(form, async ({ values: { sizes: typed, ...shared } }) => {
    const made = { ...created };
    for (const key of sizes.keys.filter((key) => !(key in made))) {
      // The server gives the first size a new group, and the others join it.
      const group = base.group ?? Object.values(made)[0]?.group;
      made[key] = await change("POST", "/sales", {}, { ...shared, ...typed[key], sku: base.sku, group }, key);
      setCreated({ ...made });
    }
    toast(t("Sale created."));
    navigate(url`#/sales/${Object.values(made)[0]?.id ?? ""}`, { replace: true });
  });

  const done = Object.keys(created).length;
  // A size that got no answer may exist, so it must be sent again just as it was.
  const mayHaveGoneThrough = Boolean(submit.problem?.transient);
  const resumed = (done > 0 || mayHaveGoneThrough) && !submit.busy;
  const progress = t("{done} of {count} sizes are created. Carry on to create the rest; none is made twice.", {
    done,
    count: sizes.keys.length,
  });
  return html`<form class="stack" ...${submit.attributes}>
    <fieldset class="stack" disabled=${done > 0 || mayHaveGoneThrough}>
      <${Card} title=${t("Offer")} about=${`SKU ${base.sku}`}><${Fields} form=${form} fields=${settings.offer} /><//>
    </fieldset>
    <fieldset class="stack" disabled=${mayHaveGoneThrough}><${Sizes} form=${form} sizes=${sizes} /></fieldset>
    <fieldset class="stack" disabled=${done > 0 || mayHaveGoneThrough}><${SettingCards} form=${form} settings=${settings} /></fieldset>
    <${FormFooter} submit=${submit} label=${resumed ? t("Carry on") : t("Create the sale")} back=${back}>
      ${resumed && html`<p class="notice warn">${progress}</p>`}
    <//>
  </form>`;
}
