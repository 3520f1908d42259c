// The game's typeface, which the worker measures with and the page draws with.

export const WEIGHTS = { Regular: 400, Semibold: 600, Bold: 700, Black: 900 };

export const cssFont = (size, weight) => `${WEIGHTS[weight]} ${size}px "Source Sans", sans-serif`;

/** Add the weights to a set of fonts, from their files' bytes by name. */
export function addFonts(fonts, files) {
  return Promise.all(
    Object.entries(files).map(async ([name, bytes]) => {
      fonts.add(await new FontFace("Source Sans", bytes, { weight: WEIGHTS[name] }).load());
    }),
  );
}
