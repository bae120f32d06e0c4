// For a page that waits for the laptop: it shows the outcome when there is one.
import { follow } from "./progress.js";

const bar = document.querySelector("[data-follow]");
follow(bar, bar.dataset.follow).then(() => location.reload());
