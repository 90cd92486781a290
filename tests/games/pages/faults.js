// What is wrong with the page, in sentences. axe-core must have been loaded.
async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`);

  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page is too wide.");

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    // An address or a code has no words, and may break anywhere.
    if (text.parentElement.closest("code") || text.data.includes("://")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,20}|\d+(\.\d+)?%?/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1) faults.push(`“${word}” breaks in ${text.parentElement.outerHTML}`);
    }
  }
  return faults;
};
