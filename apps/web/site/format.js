// Figures as the page shows them.

export const whole = (number) => Math.round(number).toLocaleString("en");

export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const mass = (kilograms) =>
  kilograms < 1000 ? `${whole(kilograms)} kg` : `${(kilograms / 1000).toFixed(2)} t`;

export const force = (newtons) =>
  newtons < 1000 ? `${whole(newtons)} N` : `${(newtons / 1000).toFixed(1)} kN`;

export function duration(seconds) {
  const total = Math.round(seconds);
  if (total < 60) return `${total}s`;
  if (total < 3600) return `${Math.floor(total / 60)}m ${total % 60}s`;
  return `${Math.floor(total / 3600)}h ${Math.floor(total / 60) % 60}m`;
}

export const whereabouts = (vessel) => `${vessel.body}, ${vessel.situation.replace("_", "-")}`;
