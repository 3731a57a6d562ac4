// Hoeffding's interval, over version 1 of pacproof's protocol:
//   pacproof test "exec:node examples/hoeffding.js" --spec mean-interval
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [x, delta] = JSON.parse(line).arguments;
    const mean = x.reduce((sum, value) => sum + value, 0) / x.length;
    const radius = Math.sqrt(Math.log(2 / delta) / (2 * x.length));
    console.log(JSON.stringify({ type: "result", value: [mean - radius, mean + radius] }));
  });
