import { find } from "../page/data.js";

/** @typedef {import("./controller.js").Controller} Controller */
/** @typedef {Record<string, string>} Options */

/** @type {Options} What a formula says at first, since there is no default one. */
const firstFormulas = { h: "dx + dy", f: "g + 2*h" };
/** These are always in sight. The others are under "more". */
const mainOptions = ["heuristic", "h", "weight", "f", "smooth"];
const expectOption = {
  kind: "name",
  description: "The guarantee to hold it to, in place of its own",
  choices: [
    { name: "optimal", description: "Any longer path is a failure" },
    { name: "valid", description: "Any legal path will do" },
  ],
};

/**
 * The catalogue's entry for the algorithm or the part that `options` choose by `key`.
 * @param {Controller} controller
 * @param {Options} options
 * @param {string} key
 * @returns {{ description: string, options: Options } | undefined}
 */
function chosenPart({ catalogue }, options, key) {
  return catalogue.options[key].choices.find((/** @type {any} */ { name }) => name === options[key]);
}

/**
 * The keys that apply to a variant, each with its default: its algorithm's, and those of the parts chosen.
 * @param {Controller} controller
 * @param {Options} options
 * @returns {[string, string][]}
 */
function optionsUnder(controller, options, chooser = "algorithm") {
  return Object.entries(chosenPart(controller, options, chooser)?.options ?? {})
    .filter(([key]) => key !== "smooth" || key in options || controller.rules.moves?.startsWith("any-angle"))
    .flatMap((entry) => [entry, ...optionsUnder(controller, options, entry[0])]);
}

/**
 * The options with one of them changed. Those that no longer apply are dropped.
 * @param {Controller} controller
 * @param {Options} old
 * @param {string} key
 * @param {string} value Empty for the default.
 */
function withOption(controller, old, key, value) {
  const all = { ...firstFormulas, ...old, [key]: value };
  const keys = ["algorithm", "expect", ...optionsUnder(controller, all).map(([applying]) => applying)];
  return { options: Object.fromEntries(keys.filter((one) => all[one]).map((one) => [one, all[one]])) };
}

/** @param {{ name: string, description?: string }} choice */
function describedOption({ name, description = "" }) {
  return Object.assign(new Option(name), { title: description });
}

/**
 * A list to choose from, or a box to type in.
 * @param {any} option From the catalogue.
 * @param {string} value
 * @param {string} fallback
 */
function optionField({ kind, choices }, value, fallback) {
  if (kind !== "name" && kind !== "flag") {
    const box = Object.assign(document.createElement("input"), { value, className: kind, spellcheck: false });
    if (kind === "formula") return Object.assign(box, { autocapitalize: "off" });
    return Object.assign(box, { placeholder: fallback || "default", inputMode: "decimal" });
  }
  /** @type {{ name: string }[]} */
  const listed = kind === "flag" ? [{ name: "true" }, { name: "false" }] : [...choices];
  if (value && !listed.some(({ name }) => name === value)) listed.push({ name: value });
  const list = document.createElement("select");
  list.append(new Option(fallback ? `default (${fallback})` : "default", ""), ...listed.map(describedOption));
  return Object.assign(list, { value });
}

/**
 * @param {Controller} controller
 * @param {HTMLSelectElement} list
 */
function listAlgorithms({ catalogue }, list) {
  const group = (/** @type {string} */ label) =>
    list.appendChild(Object.assign(document.createElement("optgroup"), { label }));
  const ofSuite = (/** @type {any} */ { name }, /** @type {number} */ i) => new Option(name, `suite ${i}`);
  if (catalogue.variants.length > 0) group("From the suite").append(...catalogue.variants.map(ofSuite));
  group("Algorithms").append(...catalogue.options.algorithm.choices.map(describedOption));
}

/**
 * @param {Controller} controller
 * @param {number} index
 */
function variantForm(controller, index) {
  const { catalogue } = controller;
  const template = find(document, "#variant", HTMLTemplateElement);
  const form = find(document.importNode(template.content, true), ".variant", HTMLElement);
  /** @type {() => Options | null} Null for an outside planner. */
  const options = () => controller.variants[index].options ?? catalogue.variants[controller.variants[index].suite ?? 0].options;
  const settle = (/** @type {import("./sketch.js").Choice} */ choice) => {
    controller.tryVariant(index, choice);
    controller.commit();
  };

  const marker = find(form, ".marker", HTMLElement);
  marker.dataset.glyph = catalogue.looks[index].glyph;
  marker.style.color = catalogue.looks[index].colour;
  const algorithm = find(form, ".algorithm", HTMLSelectElement);
  const [{ suite }, chosen] = [controller.variants[index], options()];
  listAlgorithms(controller, algorithm);
  algorithm.id = `algorithm-${index}`;
  algorithm.value = suite === undefined ? (chosen?.algorithm ?? "") : `suite ${suite}`;
  algorithm.onchange = () => {
    const { value } = algorithm;
    if (value.startsWith("suite ")) settle({ suite: Number(value.slice("suite ".length)) });
    else settle(withOption(controller, controller.variants[index].options ?? {}, "algorithm", value));
  };
  const remove = find(form, ".remove", HTMLButtonElement);
  remove.disabled = controller.variants.length === 1;
  remove.onclick = () => controller.change({ variants: controller.variants.filter((_, i) => i !== index) });

  find(form, "details", HTMLElement).hidden = !chosen;
  if (!chosen) return form;
  find(form, "p", HTMLElement).textContent = chosenPart(controller, chosen, "algorithm")?.description ?? "";
  for (const [key, fallback] of new Map([...optionsUnder(controller, chosen), ["expect", ""]])) {
    const option = catalogue.options[key] ?? expectOption;
    const field = optionField(option, chosen[key] ?? "", fallback);
    const typed = () => withOption(controller, options() ?? {}, key, field.value.trim());
    Object.assign(field, { id: `${key}-${index}`, title: option.description, onchange: () => settle(typed()) });
    if (field instanceof HTMLInputElement) field.oninput = () => controller.tryVariant(index, typed());
    const label = Object.assign(document.createElement("label"), { htmlFor: field.id, textContent: key });
    find(form, mainOptions.includes(key) ? ".main" : ".more", HTMLElement).append(label, field);
  }
  return form;
}

/**
 * Equal for forms that ask and say the same.
 * @param {Element[]} forms
 */
function fieldsOf(forms) {
  const fields = forms.flatMap((form) => [...form.querySelectorAll("input"), ...form.querySelectorAll("select")]);
  return JSON.stringify(fields.map(({ id, value }) => [id, value.trim()]).sort());
}

/**
 * A form for each panel's variant, made from the registry's own list of options.
 * @param {Controller} controller
 */
export function addVariantForms(controller) {
  const holder = find(document, "#variants", HTMLElement);
  const add = find(document, "#add", HTMLButtonElement);
  add.onclick = () => controller.change({ variants: [...controller.variants, { options: { algorithm: "astar" } }] });
  controller.addFormOf(() => [controller.variants, controller.rules], () => {
    add.disabled = controller.variants.length === controller.catalogue.looks.length;
    const forms = controller.variants.map((_, index) => variantForm(controller, index));
    // A box commits its text as it loses the focus. New forms would then swallow the click that took it.
    if (fieldsOf(forms) === fieldsOf([holder])) return;
    const focused = document.activeElement?.id;
    const wereOpen = Array.from(holder.querySelectorAll("details"), ({ open }) => open);
    forms.forEach((form, i) => (find(form, "details", HTMLDetailsElement).open = wereOpen[i] ?? false));
    holder.replaceChildren(...forms);
    if (focused) document.getElementById(focused)?.focus();
  });
}
