/** Whether a buyer must pass a challenge or join a line first. @param {Api.Sale | Admin.Sale} sale */
export const needsPass = (sale) => sale.challenge !== "none" || sale.admission === "queue";
