// Files in and out of the game. src/game/storage/page.rs calls these.
{
  // One byte more than the largest map, so that the game refuses a larger file in its own words.
  const MOST_BYTES = (64 << 20) + 1;
  const arrived = [];

  const read = (file) => {
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => arrived.push(`${reader.result.split(",")[1] ?? ""} ${file.name}`);
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
  };

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  });

  // Only a secure page has locks. Without them, every tab gets every lock.
  let taken = [];
  window.wassaReadLocks = async () => {
    taken = (await navigator.locks?.query())?.held.map((lock) => lock.name) ?? [];
  };
  window.wassaLock = (name) => {
    if (taken.includes(name)) return;
    navigator.locks?.request(name, { ifAvailable: true }, () => new Promise(() => {}));
    return name;
  };

  window.wassaAddress = () => location.href;
  window.wassaTakeFile = () => arrived.shift();
  window.wassaPickFile = () => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => read(input.files[0]);
    input.click();
  };
  window.wassaDownload = (name, text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
