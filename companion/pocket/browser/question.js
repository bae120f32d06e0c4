// Asks the parent something, over the app. The sentences are in the template.

// Gives the value of the button that was tapped, or "" if the question was dismissed.
export function askParent(name) {
  const dialog = document.querySelector(`[data-question="${name}"]`);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // They are plain buttons, since the die's page takes every form that is sent for a roll.
    for (const button of dialog.querySelectorAll("button")) {
      button.onclick = () => dialog.close(button.value);
    }
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}
