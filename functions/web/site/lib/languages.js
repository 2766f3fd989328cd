/**
 * @typedef {object} Language
 * @property {string} tag The name of its file in ../languages, such as "zh-Hans".
 * @property {string} name In the language itself.
 * @property {"email" | "phone"} requiredContact Which one a buyer must give. In China, carriers need a phone number.
 * @property {Record<string, string | Record<string, string>>} messages Each translation, or its plural forms.
 */

/**
 * The bundler replaces this file with all the catalogues in ../languages, English first. Without it, there is only English.
 * @type {Language[]}
 */
export const languages = [{ tag: "en", name: "English", requiredContact: "email", messages: {} }];
