/** Whether text might read differently as Markdown. Plain sentences don't make the page fetch a parser. */
export const mayBeMarkdown = (text: string) => /[*_`[|~<\\&]|:\/\/|^(\s*([#>+=-]|\d+[.)])| {4}|\t)/m.test(text);
