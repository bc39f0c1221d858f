// Shows each scene beside its source, and starts it when it scrolls into view.

const TOKENS =
  /(?<comment>\/\/.*)|(?<text>"[^"]*"|`[^`]*`)|(?<word>\b(?:async|await|const|export|for|from|function|if|import|of|return)\b|<\/?\w+)|\b(?<number>\d[\d.]*)/g;

function showSource(pre, source) {
  let done = 0;
  for (const { 0: token, index, groups } of source.matchAll(TOKENS)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    pre.append(
      source.slice(done, index),
      Object.assign(document.createElement("span"), { className, textContent: token }),
    );
    done = index + token.length;
  }
  pre.append(source.slice(done));
}

function whenInView(element) {
  return new Promise((resolve) => {
    new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && resolve(), {
      threshold: 0.4,
    }).observe(element);
  });
}

async function showScene(section) {
  const scene = section.querySelector(".scene");
  const markup = scene.innerHTML;
  const url = new URL(`scenes/${section.id}.js`, import.meta.url);
  section.append(document.querySelector("#panel").content.cloneNode(true));
  const [scriptView, markupView] = section.querySelectorAll("pre");
  showSource(scriptView, await (await fetch(url)).text());
  showSource(markupView, markup.replaceAll(/^ {10}/gm, "").trim());

  const { start } = await import(url);
  const status = section.querySelector(".status");
  const run = async () => {
    const world = await start(scene);
    const show = () => {
      status.value = world.idle ? "at rest" : "moving";
      status.classList.toggle("moving", !world.idle);
    };
    world.addEventListener("frame", show);
    show();
    section.querySelector("footer button").onclick = () => {
      world.dispose();
      scene.innerHTML = markup;
      return run();
    };
  };
  await whenInView(scene);
  await run();
}

document.querySelectorAll("section").forEach(showScene);
