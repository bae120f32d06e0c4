// Gives up on storage that does not answer. On iOS it may stay so for as long as its worker lives.
const BASE_SECONDS = 10;
const BYTES_A_SECOND = 500000; // far slower than an old phone
let baseSeconds = BASE_SECONDS;

export class StorageHung extends Error {}

// Each new worker waits twice as long, since it may be behind another tab's large save.
export function setPatience(restarts) {
  baseSeconds = BASE_SECONDS * 2 ** restarts;
}

// It counts ticks and reads no clock, so the time for which a phone sleeps does not count.
export function watched(promise, bytes = 0) {
  let secondsLeft = baseSeconds + bytes / BYTES_A_SECOND;
  let timer;
  const hung = new Promise((_, reject) => {
    timer = setInterval(() => {
      secondsLeft -= 1;
      if (secondsLeft <= 0) reject(new StorageHung());
    }, 1000);
  });
  return Promise.race([promise, hung]).finally(() => clearInterval(timer));
}
