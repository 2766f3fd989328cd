(()=>{function showFailure(){document.getElementById("loading")?.setAttribute("hidden",""),document.getElementById("load-failed")?.removeAttribute("hidden")}function retry(failed){let attribute=failed instanceof
HTMLScriptElement?"src":"href",address=new URL(failed.getAttribute(attribute)??"",location.href),retries=Number(address.searchParams.get("retry"));if(retries>=4)return;address.searchParams.set("retry",
String(retries+1));let next=document.createElement(failed.localName);for(let{name,value}of failed.attributes)next.setAttribute(name,value);next.setAttribute(attribute,address.href),setTimeout(()=>failed.
replaceWith(next),1e3*2**retries*(.5+Math.random()))}addEventListener("error",({target})=>{(target instanceof HTMLScriptElement||target instanceof HTMLLinkElement&&target.rel==="stylesheet")&&retry(target),
(target instanceof HTMLScriptElement||target===window)&&showFailure()},{capture:!0});addEventListener("unhandledrejection",showFailure);addEventListener("click",({target})=>{target instanceof Element&&
target.closest("#load-failed button")&&location.reload()});})();
