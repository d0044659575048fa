// Each state has a heading and a line of advice.
const WORDS = {
  en: {
    start: "Use this phone as the camera",
    stop: "Stop",
    rate: "pictures a second",
    starting: ["Starting the camera", "Allow it when the phone asks. No sound is taken."],
    sending: ["This phone is the camera", "Fix it above the table, and leave this page open."],
    stopped: ["The camera is off", "Nothing is being sent."],
    offline: ["No contact with the computer", "Trying again. Both must be on the same Wi-Fi."],
    replaced: ["Another camera has been chosen", "Nothing is being sent."],
    unpaired: ["This phone is no longer paired", "Scan the QR code on the computer again."],
    denied: ["The camera is not allowed", "Allow it in the browser's settings for this page."],
    broken: ["The camera cannot be used", "Close other apps that use it, and open this page in Safari or Chrome."],
  },
  nb: {
    start: "Bruk denne telefonen som kamera",
    stop: "Stopp",
    rate: "bilder i sekundet",
    starting: ["Starter kameraet", "Tillat det når telefonen spør. Det tas ikke opp lyd."],
    sending: ["Denne telefonen er kameraet", "Fest den over bordet, og la denne siden være åpen."],
    stopped: ["Kameraet er av", "Ingenting sendes."],
    offline: ["Ingen kontakt med datamaskinen", "Prøver igjen. Begge må være på samme wifi."],
    replaced: ["Et annet kamera er valgt", "Ingenting sendes."],
    unpaired: ["Telefonen er ikke lenger tilkoblet", "Skann QR-koden på datamaskinen på nytt."],
    denied: ["Kameraet er ikke tillatt", "Tillat det i nettleserens innstillinger for denne siden."],
    broken: ["Kameraet kan ikke brukes", "Lukk andre apper som bruker det, og åpne siden i Safari eller Chrome."],
  },
  sv: {
    start: "Använd den här telefonen som kamera",
    stop: "Stoppa",
    rate: "bilder i sekunden",
    starting: ["Startar kameran", "Tillåt den när telefonen frågar. Inget ljud tas upp."],
    sending: ["Den här telefonen är kameran", "Fäst den ovanför bordet och låt sidan vara öppen."],
    stopped: ["Kameran är avstängd", "Ingenting skickas."],
    offline: ["Ingen kontakt med datorn", "Försöker igen. Båda måste vara på samma wifi."],
    replaced: ["En annan kamera har valts", "Ingenting skickas."],
    unpaired: ["Telefonen är inte längre parkopplad", "Skanna QR-koden på datorn igen."],
    denied: ["Kameran är inte tillåten", "Tillåt den i webbläsarens inställningar för den här sidan."],
    broken: ["Kameran går inte att använda", "Stäng andra appar som använder den, och öppna sidan i Safari eller Chrome."],
  },
};

const spoken = navigator.languages.map((tag) => tag.slice(0, 2).replace(/no|nn/, "nb"));
export const language = spoken.find((code) => code in WORDS) ?? "en";
export const words = WORDS[language];
