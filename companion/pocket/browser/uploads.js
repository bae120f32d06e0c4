// On iOS a picked file may reach the service worker empty. A copy in memory arrives whole.
import { askParent } from "./question.js";

const copies = new WeakSet();
const formsBeingCopied = new WeakSet();

const needsCopy = (input) => [...input.files].some((file) => !copies.has(file));

async function copyIntoMemory(input) {
  const chosen = new DataTransfer();
  for (const file of [...input.files]) {
    const copy = new File([await file.arrayBuffer()], file.name, { type: file.type });
    copies.add(copy);
    chosen.items.add(copy);
  }
  input.files = chosen.files;
}

// Holds a form back until its files are copied, and then sends it.
export async function sendFromMemory(event) {
  const { target: form, submitter } = event;
  const inputs = [...form.querySelectorAll("input[type=file]")].filter(needsCopy);
  if (!inputs.length) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (formsBeingCopied.has(form)) return;
  formsBeingCopied.add(form);
  try {
    await Promise.all(inputs.map(copyIntoMemory));
    form.requestSubmit(submitter);
  } catch {
    for (const input of inputs) input.value = "";
    askParent("unreadable");
  } finally {
    formsBeingCopied.delete(form);
  }
}
