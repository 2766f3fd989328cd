/*! Includes other people's libraries. Their licences are in ../licenses.txt */
var n,t,r,i,f,u,o,e,l,c,a,s,h=Symbol.for("pv"),p={},y=[],v=/^m(i|n|o|s|text|space)$/,w=Array.isArray,d=y.slice,_=Object.assign;function g(n3){n3&&n3.parentNode&&n3.remove()}function k(n3,t5,r3){var i3,
f3,u3,o3={},e3=arguments.length;for(u3 in t5)u3=="key"?i3=t5[u3]:u3=="ref"&&typeof n3!="function"?f3=t5[u3]:o3[u3]=t5[u3];return e3>2&&(o3.children=e3>3?d.call(arguments,2):r3),m(n3,o3,i3,f3,null)}function m(r3,i3,f3,u3,o3){var e3={type:r3,props:i3,key:f3,ref:u3,__k:null,__:null,__b:0,__e:null,__c:null,constructor:h,__v:o3||++t,__i:-1,__u:0};return!o3&&n.vnode&&n.vnode(e3),e3}function $(n3){return n3.children}function x(n3,t5){this.props=n3,this.context=t5,this.__g=0}function S(n3,t5){if(t5!=null){for(var r3;t5<n3.__k.length;t5++)if((r3=n3.__k[t5])&&r3.__e)return r3.__e;if(typeof n3.
type!="function"||n3.props.__P)return null}return n3.__&&S(n3.__,n3.__i+1)}function C(t5){(8&t5.__g||(t5.__g|=8,i.push(t5),u++))&&f==n.debounceRendering||((f=n.debounceRendering)||queueMicrotask)(j)}function j(){
try{for(var t5,r3,e3,l3,c3,a3,s3,p3=1;i.length;)if(n.__k&&n.__k(),i.length>p3&&i.sort(o),t5=i.shift(),p3=i.length,t5&&8&t5.__g&&(c3=t5.__P)&&(l3=(r3=t5.__v).__e,a3=[],s3=[],(e3=_({constructor:h},r3)).
__v=r3.__v+1,n.vnode&&n.vnode(e3),N(c3,e3,r3,t5.__n,c3.namespaceURI,32&r3.__u?[l3]:null,a3,l3||S(r3),32&r3.__u,s3),e3.__v=r3.__v,e3.__.__k[e3.__i]=e3,B(a3,e3,s3),r3.__=r3.__e=null,e3.__e!=l3))for(;(e3=
e3.__)&&e3.__c&&!e3.props.__P;)e3.__e=null,e3.__k.some(function(n3){return n3&&(e3.__e=n3.__e)})}finally{(u=i.length)&&(f||queueMicrotask)(j)}}function L(n3,t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){var s3,h3,v3,
d3,_3,g3,k3,b=i3.__k||y;for(w(t5)||(t5=[t5]),l3=H(r3,t5,b,l3,g3=t5.length),s3=0;s3<g3;s3++)(v3=r3.__k[s3])!=null&&(h3=~v3.__i&&b[v3.__i]||p,v3.__i=s3,k3=N(n3,v3,h3,f3,u3,o3,e3,l3,c3,a3),d3=v3.__e,(h3.
ref!=v3.ref||8&h3.__u)&&(h3.ref&&E(h3.ref,null,v3,h3),v3.ref&&a3.push(v3.ref,v3.__c||d3,v3)),_3=_3||d3,!(4&v3.__u)||v3.__v&&l3&&l3==h3.__e&&typeof v3.type=="function"?typeof v3.type=="function"&&k3!==
void 0?l3=k3:d3&&(l3=d3.nextSibling):l3=I(v3,l3,n3,!h3.__v),h3.__&&(h3.__=h3.__e=null),v3.__u&=-21);return r3.__e=_3,l3}function H(n3,t5,r3,i3,f3){var u3,o3,e3,l3,c3,a3,s3,p3,y3,v3=r3.length,d3=v3,_3=0,
g3=0,k3=n3.__k=Array(f3);for(u3=0;u3<f3;u3++)(o3=t5[u3])!=null&&typeof o3!="boolean"&&typeof o3!="function"?(typeof o3!="object"||o3.constructor===String?o3=k3[u3]=m(null,o3):w(o3)?o3=k3[u3]=m($,{children:o3}):
o3.constructor===h&&o3.__b?o3=k3[u3]=m(o3.type,o3.props,o3.key,o3.ref,o3.__v):k3[u3]=o3,l3=u3+_3,o3.__=n3,o3.__b=n3.__b+1,e3=null,~(c3=o3.__i=A(o3,r3,l3,d3))&&(d3--,(e3=r3[c3])&&(e3.__u|=2)),e3&&e3.__v?
(o3.__u|=16,c3==l3-1?_3--:c3==l3+1?_3++:c3!=l3&&(c3>l3?_3--:_3++,g3=1)):(~c3||(f3>v3?_3--:f3<v3&&_3++),typeof o3.type!="function"&&(o3.__u|=4))):k3[u3]=null;if(g3){for(a3=[],s3=[],u3=0;u3<f3;u3++)if((o3=
k3[u3])&&16&o3.__u){for(_3=0,p3=a3.length;_3<p3;)a3[y3=_3+p3>>1]<o3.__i?_3=y3+1:p3=y3;a3[_3]=o3.__i,s3[u3]=_3+1}for(_3=a3.length;u3--;)s3[u3]&&(s3[u3]==_3?_3--:k3[u3].__u|=4)}if(d3)for(u3=0;u3<v3;u3++)
!(e3=r3[u3])||2&e3.__u||(e3.__e==i3&&(i3=S(e3)),F(e3,e3));return i3}function I(n3,t5,r3,i3){var f3,u3,o3,e3,l3;if(typeof n3.type=="function"){if(n3.props.__P)return t5;if(f3=n3.__k)for(u3=0;u3<f3.length;u3++)
(o3=f3[u3])&&(o3.__=n3,t5=I(o3,t5,r3,!1));return t5}for(t5&&!t5.parentNode&&(t5=S(n3))&&!t5.parentNode&&(t5=null),e3=n3.__e,l3=t5;l3&&l3.nodeType==8;)l3=l3.nextSibling;for(e3!=l3&&(!i3&&r3.moveBefore&&
e3.parentNode?r3.moveBefore(e3,t5):r3.insertBefore(e3,t5||null)),t5=e3;(t5=t5&&t5.nextSibling)&&t5.nodeType==8&&!t5.data.startsWith("$s"););return t5}function A(n3,t5,r3,i3){var f3,u3=n3.key,o3=n3.type,e3=t5[r3],l3=e3&&!(2&e3.__u);if(e3===null&&u3==null||l3&&u3==e3.key&&o3==e3.type)return r3;if(i3>(l3?1:0)){for(f3=r3-1;f3>=0;f3--)if((e3=t5[f3])&&!(2&
e3.__u)&&u3==e3.key&&o3==e3.type)return f3;for(f3=r3+1;f3<t5.length;f3++)if((e3=t5[f3])&&!(2&e3.__u)&&u3==e3.key&&o3==e3.type)return f3}return-1}function O(n3,t5,r3){r3==null&&(r3=""),t5[0]=="-"?n3.setProperty(
t5,r3):n3[t5]=r3}function P(n3,t5,r3,i3,f3){var u3,o3;if(t5=="style")if(typeof r3=="string")n3.style.cssText=r3;else{if(typeof i3=="string"&&(n3.style.cssText=i3=""),i3)for(t5 in i3)r3&&t5 in r3||O(n3.
style,t5);if(r3)for(t5 in r3)i3&&r3[t5]===i3[t5]||O(n3.style,t5,r3[t5])}else if(t5[0]=="o"&&t5[1]=="n")typeof r3!="function"&&(r3=null),(n3.__e||(n3.__e={}))[t5]=r3,r3&&typeof i3=="function"||(o3=a[t5]||
(a[t5]=T(t5)),(n3.__a||(n3.__a={}))[t5]=c,u3=t5!=(t5=t5.replace(l,"$1")),(t5=t5.slice(2))[0]<"a"&&(t5=t5.toLowerCase()),r3?n3.addEventListener(t5,o3,u3):n3.removeEventListener(t5,o3,u3));else{if(f3=="\
http://www.w3.org/2000/svg")t5=t5.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t5!="width"&&t5!="height"&&t5!="href"&&t5!="list"&&t5!="form"&&t5!="tabIndex"&&t5!="download"&&t5!="rowSpan"&&
t5!="colSpan"&&t5!="role"&&t5!="popover"&&t5 in n3)try{return void(n3[t5]=r3??"")}catch{}if(typeof r3=="function")return;r3==null||r3===!1&&t5[4]!="-"?n3.removeAttribute(t5):n3.setAttribute(t5,t5=="po\
pover"&&r3==1?"":r3)}}function T(t5){return function(r3){var i3=this.__e;if(i3){if(i3=i3[t5],r3[e]==null)r3[e]=c++;else if(r3[e]<this.__a[t5])return;return i3(n.event?n.event(r3):r3)}}}function N(t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){
var s3,p3,v3,w2,d3,k3,b,m3,M,C3,j2,H2,I2,q,A3,O3,P3,T2,N2=r3.type;if(r3.constructor!==h)return null;128&i3.__u&&(c3=32&i3.__u,s3=i3.__c.__z)&&(r3.__u|=c3,p3=o3=[],s3.nodeType==8?l3=V(s3,o3):o3.push(s3),
l3=o3[0]||l3),(s3=n.__b)&&s3(r3);n:if(typeof N2=="function"){v3=e3.length;try{if(m3=r3.props,M=(s3=N2.prototype)&&s3.render,C3=(s3=N2.contextType)&&f3[s3.__c],j2=s3?C3?C3.props.value:s3.__:f3,(w2=i3.__c)?
(r3.__c=w2,2&w2.__g&&(w2.__g|=1)):(M?r3.__c=w2=new N2(m3,j2):(r3.__c=w2=new x(m3,j2),w2.constructor=N2,w2.render=G),C3&&C3.sub(w2),w2.state||(w2.state={}),w2.__n=f3,w2.__g|=8,w2.__h=[],w2.__k=[]),M&&(w2.
__s||(w2.__s=w2.state),N2.getDerivedStateFromProps&&(w2.__s==w2.state&&(w2.__s=_({},w2.__s)),_(w2.__s,N2.getDerivedStateFromProps(m3,w2.__s)))),d3=w2.props,k3=w2.state,w2.__v=r3,i3.__c){if(m3!==d3&&M&&
!N2.getDerivedStateFromProps&&w2.componentWillReceiveProps&&w2.componentWillReceiveProps(m3,j2),r3.__v==i3.__v&&!(8&w2.__g)||!(4&w2.__g)&&w2.shouldComponentUpdate&&w2.shouldComponentUpdate(m3,w2.__s,j2)===
!1){r3.__v!=i3.__v&&(w2.props=m3,w2.state=w2.__s,w2.__g&=-9),r3.__e=i3.__e,r3.__k=i3.__k,r3.__k.some(function(n3){n3&&(n3.__=r3)}),y.push.apply(w2.__h,w2.__k),w2.__k=[],w2.__h.length&&e3.push(w2),l3=S(
i3);break n}w2.componentWillUpdate&&w2.componentWillUpdate(m3,w2.__s,j2),M&&w2.componentDidUpdate&&w2.__h.push(function(){w2.componentDidUpdate(d3,k3,b)})}else M&&!N2.getDerivedStateFromProps&&w2.componentWillMount&&
w2.componentWillMount(),M&&w2.componentDidMount&&w2.__h.push(w2.componentDidMount);w2.context=j2,w2.props=m3,w2.__P=t5,w2.__g&=-5,H2=n.__r,I2=M?1:25;do w2.__g&=-9,H2&&H2(r3),s3=w2.render(w2.props,w2.state=
w2.__s,w2.context);while(8&w2.__g&&--I2);M&&(y.push.apply(w2.__h,w2.__k),w2.__k=[]),w2.state=w2.__s,w2.getChildContext&&(f3=_({},f3,w2.getChildContext())),M&&i3.__c&&w2.getSnapshotBeforeUpdate&&(b=w2.
getSnapshotBeforeUpdate(d3,k3)),q=s3&&s3.type===$&&s3.key==null?s3.props.children:s3,m3.__P&&(s3=l3,u3=(t5=m3.__P).namespaceURI,c3=o3=null,i3.props&&i3.props.__P!=t5&&(i3.__k.some(function(n3){n3&&F(n3,
n3)}),i3.__k=null),l3=i3.__k&&S(i3,0)),l3=L(t5,q,r3,i3,f3,u3,o3,e3,l3,c3,a3),m3.__P&&(r3.__e=null,l3=s3),r3.__u&=-161,p3&&p3.some(g),w2.__h.length&&e3.push(w2),1&w2.__g&&(w2.__g&=-4)}catch(t6){if(e3.length=
v3,r3.__v=null,c3||o3)if(t6&&t6.then){if(r3.__u|=128|c3,o3){for(~(P3=o3.indexOf(l3||void 0))||(P3=o3.length);(T2=o3[P3-1])&&T2.nodeType==8;)P3--;for(;P3<o3.length;P3++)if(T2=o3[P3])if(o3[P3]=null,A3){
if(T2==O3)break}else{if(T2.nodeType!=8)break;T2.data.startsWith("$s")&&(O3=V(A3=T2))}}if(!A3){for(;l3&&l3.nodeType==8&&l3.nextSibling;)l3=l3.nextSibling;A3=l3}(s3=V(A3=r3.__c.__z||(r3.__c.__z=A3)))?(r3.
__e=A3,l3=s3):r3.__e=l3,l3=l3&&l3.nextSibling}else o3&&o3.some(g);else r3.__e=i3.__e;r3.__k||(r3.__k=i3.__k||[]),r3.__k.some(function(n3){n3&&(n3.__=r3)}),t6&&t6.then||z(r3),(s3=i3.__c)&&s3.__v!=r3&&((r3.
__c=s3).__v=r3),n.__e(t6,r3,i3)}}else l3=r3.__e=D(i3.__e,r3,i3,f3,u3,o3,e3,c3,a3,t5);return(s3=n.diffed)&&s3(r3),l3}function V(n3,t5){if(n3&&n3.nodeType==8&&n3.data.startsWith("$s"))for(var r3=1;n3=n3.
nextSibling;){if(n3.nodeType==8){if(n3.data.startsWith("$s"))r3++;else if(n3.data.startsWith("/$s")&&!--r3)return n3}t5&&t5.push(n3)}}function z(n3){n3&&(n3.__c&&(n3.__c.__g|=4),n3.__k&&n3.__k.some(z))}
function B(t5,r3,i3){for(var f3=0;f3<i3.length;)E(i3[f3++],i3[f3++],i3[f3++]);n.__c&&n.__c(r3,t5),t5.some(function(r4){try{t5=r4.__h,r4.__h=[],t5.some(function(n3){n3.call(r4)})}catch(t6){n.__e(t6,r4.
__v)}})}function D(t5,r3,i3,f3,u3,o3,e3,l3,c3,a3){var s3,h3,y3,w2,_3,k3,b,m3,M=i3.props||p,$2=r3.props,x3=r3.type;if(x3=="svg"?u3="http://www.w3.org/2000/svg":x3=="math"?u3="http://www.w3.org/1998/Mat\
h/MathML":u3||(u3="http://www.w3.org/1999/xhtml"),o3){for(s3=0;s3<o3.length;s3++)if((_3=o3[s3])&&(x3?_3.localName==x3:_3.nodeType==3)){t5=_3,o3[s3]=null;break}}if(!t5){if(m3=a3.ownerDocument||document,
!x3)return m3.createTextNode($2);t5=m3.createElementNS(u3,x3,$2.is?$2:a3),l3&&(n.__m&&n.__m(r3,o3),l3=!1),o3=null}if(x3){if(a3=x3=="template"&&t5.content||t5,o3=x3=="textarea"&&$2.defaultValue!=null?null:
o3&&d.call(a3.childNodes),!l3&&o3)for(M={},s3=0;s3<t5.attributes.length;s3++)M[(_3=t5.attributes[s3]).name]=_3.value;for(s3 in M)_3=M[s3],s3=="dangerouslySetInnerHTML"?y3=_3:s3=="children"||s3 in $2||
s3=="value"&&"defaultValue"in $2||s3=="checked"&&"defaultChecked"in $2||P(t5,s3,null,_3,u3);for(s3 in $2)_3=$2[s3],s3=="children"?w2=_3:s3=="dangerouslySetInnerHTML"?h3=_3:s3=="value"?k3=_3:s3=="check\
ed"?b=_3:l3&&typeof _3!="function"||M[s3]===_3||P(t5,s3,_3,M[s3],u3);h3?(l3||y3&&(h3.__html==y3.__html||h3.__html==t5.innerHTML)||(t5.innerHTML=h3.__html),r3.__k=[]):(y3&&(t5.textContent=""),(x3=="for\
eignObject"||u3=="http://www.w3.org/1998/Math/MathML"&&v.test(x3))&&(u3="http://www.w3.org/1999/xhtml"),L(a3,w2,r3,i3,f3,u3,o3,e3,o3?o3[0]:i3.__k&&S(i3,0),l3,c3),o3&&o3.some(g)),l3&&x3!="textarea"||(s3=
"value",x3=="progress"&&k3==null?t5.removeAttribute(s3):k3==null||k3===t5[s3]&&(x3!="progress"||k3)||P(t5,s3,k3,M[s3],u3),s3="checked",b!=null&&b!=t5[s3]&&P(t5,s3,b,M[s3],u3))}else M===$2||l3&&t5.data==
$2||(t5.data=$2);return t5}function E(t5,r3,i3,f3){try{typeof t5=="function"?r3?r3.__x=t5(r3)||1:f3&&(f3=f3.__c||f3.__e)&&(r3=f3.__x)&&(f3.__x=null,typeof r3=="function"?r3():t5(null)):t5.current=r3}catch(t6){
n.__e(t6,i3)}}function F(t5,r3,i3){var f3,u3,o3,e3;if(n.unmount&&n.unmount(t5),!(f3=t5.ref)||f3.current&&f3.current!=t5.__e||E(f3,null,r3,t5),f3=t5.__c){if(f3.componentWillUnmount)try{f3.componentWillUnmount()}catch(t6){
n.__e(t6,r3)}f3.__P=f3.__n=null}if(f3=t5.__k)for(e3=0;e3<f3.length;e3++)f3[e3]&&F(f3[e3],r3,typeof t5.type!="function"||i3&&!t5.props.__P);i3||((f3=t5.__c)&&(f3=f3.__z)&&(u3=V(f3,o3=[]))&&(f3==t5.__e&&
o3.some(g),g(u3),g(f3)),g(t5.__e)),t5.__e=t5.__c=t5.__=null}function G(n3,t5,r3){return this.constructor(n3,r3)}function J(t5,r3){var i3,f3,u3,o3;n.__&&n.__(t5,r3),r3.nodeType==9&&(r3=r3.documentElement),
f3=(i3=t5&&32&t5.__u)?null:r3.__k,r3.__k=m($,{children:[t5]}),u3=[],o3=[],N(r3,r3.__k,f3||p,p,r3.namespaceURI,f3?null:r3.firstChild?d.call(r3.childNodes):null,u3,f3?f3.__e:r3.firstChild,i3,o3),B(u3,r3.
__k,o3),r3.__k.props.children=null}n={__e:function(n3,t5,r3,i3){for(var f3,o3,e3;t5=t5.__;)if((f3=t5.__c)&&(t5=f3.__v)&&!(1&f3.__g)){f3.__g|=4;try{if((e3=(o3=f3.constructor)&&o3.getDerivedStateFromError)&&f3.setState(o3.getDerivedStateFromError(
n3)),f3.componentDidCatch&&(f3.componentDidCatch(n3,i3||{}),e3=1),e3&&8&f3.__g)return void(f3.__g|=2)}catch(t6){n3=t6}}throw u=0,n3}},t=0,r=function(n3){return n3!=null&&n3.constructor===h},x.prototype.
setState=function(n3,t5){var r3=this.__s;r3&&r3!=this.state||(r3=this.__s=_({},this.state)),typeof n3=="function"&&(n3=n3(_({},r3),this.props)),n3&&(_(r3,n3),this.__v&&(t5&&this.__k.push(t5),C(this)))},
x.prototype.forceUpdate=function(n3){this.__v&&(this.__g|=4,n3&&this.__h.push(n3),C(this))},x.prototype.render=$,i=[],u=0,o=function(n3,t5){return n3.__v.__b-t5.__v.__b},e=Symbol(),l=/(PointerCapture)$|Capture$/i,
c=0,a={},s=0;var t2,r2,u2,o2=Object.is,i2=0,f2=[],c2=[],e2=n,a2=e2.__r,v2=e2.diffed,l2=e2.__c,h2=e2.unmount;function m2(n3){var u3=t2++;e2.__h&&e2.__h(r2,u3,i2||n3),i2=0;var o3=r2.__H||(r2.__H={__:[],__h:[]});return o3.
__[u3]||(o3.__[u3]={})}function s2(n3){return i2=1,p2(D2,n3)}function p2(n3,t5,u3){var i3,f3=m2(2);return f3.t=n3,f3.__c||(f3.__=[u3?u3(t5):D2(void 0,t5),function(n4){var t6=(f3.__N||f3.__)[0],r3=f3.t(
t6,n4);o2(t6,r3)||(f3.__N=[r3,f3.__[1]],f3.__c.setState({}))}],f3.__c=r2,r2.__f||(r2.__f=!0,r2.shouldComponentUpdate=(i3=r2.shouldComponentUpdate,function(n4,t6,r3){var u4=this.__H;if(!u4)return!0;var f4=!1,
c3=this.props!=n4;if(u4.__.some(function(n5){n5.__N&&(f4=!0,o2(n5.__[0],n5.__N[0])||(c3=!0))}),i3){var e3=i3.call(this,n4,t6,r3);return f4?e3||c3:e3}return!f4||c3}))),f3.__}function y2(n3,t5){var u3=m2(
3);!e2.__s&&C2(u3.__H,t5)&&(u3.__P=!0,u3.__=n3,u3.u=t5,r2.__H.__h.push(u3))}function d2(n3,t5){var u3=m2(4);!e2.__s&&C2(u3.__H,t5)&&(u3.__P=!1,u3.__=n3,u3.u=t5,r2.__h.push(u3))}function _2(n3){return i2=
5,A2(function(){return{current:n3}},[])}function A2(n3,t5){var r3=m2(7);return C2(r3.__H,t5)&&(r3.__=n3(),r3.__H=t5),r3.__}function x2(n3){for(var t5,r3=[],u3=function(){try{z2(t5)}catch(u4){n3?e2.__e(u4,{__:(t5=t5.__P)&&t5.__v}):(t5.__c=function(){throw u4},r3.push(t5))}};t5=c2.shift();)u3();c2=r3}function O2(){var n3;do
for(x2(1);n3=f2.shift();){var t5=n3.__H;if(n3.__P&&t5)try{t5.__h.some(z2),t5.__h.some(B2),t5.__h=[]}catch(r3){t5.__h=[],e2.__e(r3,n3.__v)}}while(c2.length)}e2.__k=x2,e2.__r=function(n3){a2&&a2(n3);var u3=n3.
__c,o3=u3.__H;o3&&(r2==u3?u3.__h=[]:(o3.__h.some(z2),o3.__h.some(B2)),o3.__h=[],o3.__.some(function(n4){n4.__N&&(n4.__=n4.__N),n4.u=n4.__N=void 0})),r2=u3,t2=0},e2.diffed=function(n3){v2&&v2(n3);var t5=n3.
__c;t5&&t5.__H&&(t5.__H.__h.length&&k2(f2.push(t5)),t5.__H.__.some(function(n4){n4.u&&(n4.__H=n4.u)})),r2=null},e2.__c=function(n3,t5){t5.some(function(n4){try{n4.__h.some(z2),n4.__h=n4.__h.filter(function(n5){
return!n5.__||B2(n5)})}catch(t6){n4.__h=[function(){throw t6}]}}),l2&&l2(n3,t5)},e2.unmount=function(n3){h2&&h2(n3);var t5,r3,u3=n3.__c;u3&&u3.__H&&(u3.__H.__.some(function(u4){try{if(u4.__P&&u4.__c){
if(r3===void 0){for(r3=n3.__;r3&&(!r3.__c||!r3.__c.__P);)r3=r3.__;r3=r3&&r3.__c}u4.__P=r3,k2(c2.push(u4))}else z2(u4)}catch(n4){t5=n4}}),u3.__H=void 0,t5&&e2.__e(t5,u3.__v))};var P2=typeof requestAnimationFrame==
"function";function g2(n3){var t5=function(){clearTimeout(r3),P2&&cancelAnimationFrame(u3),setTimeout(n3)},r3=setTimeout(t5,35),u3=P2&&requestAnimationFrame(t5)}function k2(n3){n3!=1&&u2==e2.requestAnimationFrame||
((u2=e2.requestAnimationFrame)||g2)(O2)}function z2(n3){var t5=n3.__c;typeof t5=="function"&&(n3.__c=void 0,t5())}function B2(n3){n3.__c=n3.__()}function C2(n3,t5){return!n3||n3.length!=t5.length||t5.
some(function(t6,r3){return!o2(t6,n3[r3])})}function D2(n3,t5){return typeof t5=="function"?t5(n3):t5}var config=JSON.parse(document.getElementById("config")?.textContent??"");var withValue=handle=>event=>handle(event.currentTarget.value),withFormValues=handle=>event=>{event.preventDefault(),handle(Object.fromEntries(new FormData(event.currentTarget)))};var n2=function(t5,s3,r3,e3){var u3;s3[0]=0;for(var h3=1;h3<s3.length;h3++){var p3=s3[h3++],a3=s3[h3]?(s3[0]|=p3?1:2,r3[s3[h3++]]):s3[++h3];p3===3?e3[0]=a3:p3===4?e3[1]=Object.assign(e3[1]||{},a3):p3===
5?(e3[1]=e3[1]||{})[s3[++h3]]=a3:p3===6?e3[1][s3[++h3]]+=a3+"":p3?(u3=t5.apply(a3,n2(t5,a3,r3,["",null])),e3.push(u3),a3[0]?s3[0]|=2:(s3[h3-2]=0,s3[h3]=u3)):e3.push(a3)}return e3},t3=new Map;function htm_default(s3){
var r3=t3.get(this);return r3||(r3=new Map,t3.set(this,r3)),(r3=n2(this,r3.get(s3)||(r3.set(s3,r3=(function(n3){for(var t5,s4,r4=1,e3="",u3="",h3=[0],p3=function(n4){r4===1&&(n4||(e3=e3.replace(/^\s*\n\s*|\s*\n\s*$/g,
"")))?h3.push(0,n4,e3):r4===3&&(n4||e3)?(h3.push(3,n4,e3),r4=2):r4===2&&e3==="..."&&n4?h3.push(4,n4,0):r4===2&&e3&&!n4?h3.push(5,0,!0,e3):r4>=5&&((e3||!n4&&r4===5)&&(h3.push(r4,0,e3,s4),r4=6),n4&&(h3.
push(r4,n4,0,s4),r4=6)),e3=""},a3=0;a3<n3.length;a3++){a3&&(r4===1&&p3(),p3(a3));for(var l3=0;l3<n3[a3].length;l3++)t5=n3[a3][l3],r4===1?t5==="<"?(p3(),h3=[h3],r4=3):e3+=t5:r4===4?e3==="--"&&t5===">"?
(r4=1,e3=""):e3=t5+e3[0]:u3?t5===u3?u3="":e3+=t5:t5==='"'||t5==="'"?u3=t5:t5===">"?(p3(),r4=1):r4&&(t5==="="?(r4=5,s4=e3,e3=""):t5==="/"&&(r4<5||n3[a3][l3+1]===">")?(p3(),r4===3&&(h3=h3[0]),r4=h3,(h3=
h3[0]).push(2,0,r4),r4=0):t5===" "||t5==="	"||t5===`
`||t5==="\r"?(p3(),r4=2):e3+=t5),r4===3&&e3==="!--"&&(r4=4,h3=h3[0])}return p3(),h3})(s3)),r3),arguments,[])).length>1?r3:r3[0]}var html=htm_default.bind(k);var languages=[{messages:{},name:"English",requiredContact:"email",tag:"en"},{messages:{" (optional)":"（选填）",", |between items":"、","A fault at the shop kept the checkout from opening, and n\
othing was charged. Pay another way if there is one, or try again later.":"商家一侧出现故障，未能打开收银台，本次未扣款。如有其他支付方式请更换，或稍后再试。",
"A payment was disputed with the bank. Contact the shop to have it sent.":"有一笔付款已向银行提出争议。如需发货，请联系商家。","A picture with a gap. There is also a check wit\
hout one.":"带缺口的图片。也可以改用无图验证。","A quick check first":"请先完成验证","A test, with no real money":"测试付款，未真实扣款","A top-up of {amount} is not c\
onfirmed yet. If you have just paid, wait here: this page updates by itself.":"一笔 {amount} 的充值尚未确认。如果你刚完成付款，请稍候，本页会自动更新。",Account:"账户",
"Added by the shop":"商家充值",Address:"详细地址",Alipay:"支付宝","All reserved":"暂时无货","Amount in {currency}":"金额（{currency}）","Amounts are in {currency}. Remove “{sign}”.":"\
金额以 {currency} 计，请去掉“{sign}”。","An earlier try of yours went through. Find it in your orders.":"你之前的提交已成功，请在订单中查看。","Apartment or floor":"门牌号",
"Back to the sale":"返回活动",Balance:"余额","Buy more":"继续购买","Buy now":"立即购买","Cancel this order":"取消订单","Cancel this order?":"确定取消订单？",Cancelled:"已取消",
"Cancelling your order":"正在取消订单","Card or wallet":"银行卡或电子钱包",Carrier:"承运方",Check:"验证","Check passed. You are all set.":"验证已通过。","Check without a pictu\
re":"改用无图验证","Checking your browser…":"正在验证浏览器…","Choose yours":"选择规格",City:"城市","Coming soon":"即将开始","Confirming your order":"正在确认订单","Co\
ntinue to pay":"前往支付","Continue to pay {amount}":"前往支付 {amount}","Correct this and try again: {detail}.":"请修改后重试：{detail}。","Country or region":"国家或地区",Email:"\
电子邮箱",Ended:"已结束","Ends in {time}":"{time} 后结束","Ends|form":"结束时间","Enter a number, such as {example}.":"请输入数字，例如 {example}。","Enter a whole number.":"请输入\
整数。","Enter an amount from {least} to {most}.":"请输入 {least} 至 {most} 之间的金额。",Expired:"已超时","Fair line":"公平排队",Free:"免运费","From {time} you can pass a quick\
 check here, to be ready for the start.":"{time} 起可在此提前完成验证。","Full name":"收货人","Go to your order":"查看订单","Hash of the seed":"种子哈希",History:"余额明细","\
How the draw is kept fair":"抽签如何保证公平","If any are left, you can order again.":"如仍有库存，可以重新下单。","If you have just paid, wait here: this page updates by itself.":"\
如果你刚完成付款，请稍候，本页会自动更新。","In line":"排队中","It goes back on sale at once, and someone else may take it.":"商品将立即重新开售，可能被其他人买走。",
"It is not your turn. Keep this page open: it shows when you can buy.":"还没有轮到你。请留在本页，轮到时会提示。","It is on its way":"商品已发出","It is reserved for you":"已为你\
保留","It is your turn":"轮到你了","It is yours. Thank you!":"购买成功，感谢惠顾！","Join the line":"加入排队","Join within {time} to be in the draw for places. Being first gives n\
o advantage.":"请在 {time} 内加入，参与随机排位。先到并无优势。",Joined:"已加入","Keep it":"保留订单","Keep this page open. If any are left once everyone has had a turn, you\
 can still buy.":"请留在本页。所有人轮完后如仍有库存，你还可以购买。","Keep this page open: it tells you when it is your turn. A reload keeps your place.":"请留在本页，轮到你时会提示。刷新不会影\
响排位。",Language:"语言",Limit:"限购","Loading…":"加载中…","Many people are trying at once. Wait a moment, then try again.":"当前人数较多，请稍后再试。","New picture":"换一张",
"No answer yet. We are trying again, and you will not get two orders.":"暂未收到结果，正在重试，不会重复下单。","No orders yet":"还没有订单","No sales just now":"暂无活动",
"None left just now, but unpaid ones may return. Keep this page open: the button comes back if one does.":"暂时无货，但未付款的商品可能回到库存。请留在本页，一旦有货即可购买。",
"Not confirmed":"未成功","Not in a sale just now":"暂无活动","Nothing matches “{words}”":"没有找到“{words}”","On sale now":"抢购中",Order:"订单号",Orders:"订单",Paid:"已付款",
Paused:"已暂停","Pay with":"支付方式","Pay within {time}, or it goes back on sale.":"请在 {time} 内付款，超时将重新开售。","Pay {amount}":"支付 {amount}",Payment:"付款",Phone:"\
手机号",Placed:"下单时间","Places are drawn at random in {time}.":"将在 {time} 后随机排位。","Places have been drawn. If you have one, you keep it; if not, you join at the back.":"排位已抽出\
。已加入的顾客保留原位，新加入的排在队尾。","Postal code":"邮政编码","Prices are in {currency} and include tax.":"价格以 {currency} 计，已含税。",Quantity:"数量","Q\
uantity {count}":"{count} 件",Refund:"退款","Refund that failed":"退款失败","Refund under way":"退款处理中",Refunded:"已退款","Refunded by the shop":"商家已退款","Refunded the way \
you paid":"已原路退回","Refunded to your balance":"已退至余额","Reserving yours…":"正在抢购…","Results for “{words}”":"“{words}”的搜索结果",Sales:"限时抢购","Save {p\
ercent}%":"省 {percent}%",Search:"搜索","Search|placeholder":"搜索商品","See all sales":"查看全部活动","See the sale":"查看活动",Seed:"种子",Sent:"已发货","Ship to":"收货信息",
Shipping:"运费","Show more":"加载更多","Sign in":"登录","Sign in to be ready":"提前登录","Sign in to buy":"登录后购买","Sign in to see this":"请先登录","Sign out":"退出登录","\
Signed in as {buyer}":"当前账号：{buyer}","Signing in is not working just now. Try again in a minute.":"暂时无法登录，请稍后重试。","Slide the piece into the gap":"拖动滑块，将拼图移入缺口",
"Sold out":"已售罄","Sold out. Every one has been bought; see our other sales.":"已售罄，全部商品均已售出。看看其他活动吧。","Starts in":"距开始","Starts in {time}":"{time} \
后开始","Starts|form":"开始时间","State or province":"省份",Summary:"订单摘要","Test mode: paying with Stripe here moves no real money.":"测试模式：在此通过 Stripe 付款不会产生真实扣款。",
"That account is not an admin of this shop. Use another, or ask to be added.":"该账号不是本店管理员。请更换账号，或申请权限。","That did not work. Reload the page; if it happens\
 again, contact the shop.":"操作未成功。请刷新页面；如仍有问题，请联系商家。","That sign-in took too long, or began in another browser. Sign in again.":"登录已超时，或是在其他浏览器中发起的。请重新登\
录。","That token's scope names no role. Ask for one with read, support or warehouse, or with no scope.":"该令牌的 scope 不是任何角色。请申请 scope 为 read、support、warehouse 或不带 scope 的令牌。",
"That was not right, or came too late. Try this new one.":"答案不正确或已超时，请再试一次。","That would take you past the limit for one person. Unpaid orders count, so check your orde\
rs.":"已超出每人限购数量。未付款的订单也计算在内，请查看你的订单。","The connection dropped. Check it, then try again; nothing is done twice.":"网络连接中断。请检查网络后再试，不会重复下单或扣款。",
"The last one went just before you. Keep this page open in case one returns.":"最后一件刚被抢走。请留在本页，可能会有商品回到库存。","The line opens on {time}. Come back then\
 to join it.":"排队将于 {time} 开放，届时请回来加入。","The link may be old, or belong to another account.":"链接可能已失效，或属于其他账号。","The next one appears here\
 as soon as it is announced.":"新活动发布后会显示在这里。","The question, as a picture. There is also a check without one.":"验证图片。也可以改用无图验证。","The sale has n\
ot started yet. Try again when the countdown ends.":"活动尚未开始，请在倒计时结束后再试。","The shop has a fault, and this may or may not have gone through. Check your orders, and co\
ntact the shop if it is not there.":"商店出现故障，本次操作可能已生效，也可能未生效。请查看你的订单；如果没有，请联系商家。","The shop has a fault, so this p\
age may be out of date. If it lasts, contact the shop.":"商店出现故障，本页信息可能不是最新的。如持续出现，请联系商家。","The shop has a fault. If it lasts, contact the \
shop.":"商店出现故障。如持续出现，请联系商家。","The shop has paused this sale. Keep this page open: it updates by itself.":"商家已暂停活动。请留在本页，恢复后会自动更新。",
"The shop has sent your order.":"商家已发货。","The shop is not answering just now. Try again in a moment; nothing is done twice.":"商店暂时没有响应，请稍后再试，不会重复下单或扣款。",
"The shop’s own checkout":"商家收银台","The sign-in was not completed. Try again.":"登录未完成，请重试。","The summary shows where the money has gone.":"退款去向请见订单摘要。",
"The time to pay is up":"付款时间已到","The time to pay ran out":"付款已超时","There are fewer left than you asked for. Choose a smaller quantity.":"库存不足，请减少购买数量。",
"Things changed before that went through. Check this page, which is now up to date.":"状态已发生变化，请查看本页的最新信息。","This account or network cannot buy here. If that seems\
 wrong, contact the shop.":"该账号或网络无法购买。如有疑问，请联系商家。","This cannot be negative.":"不能为负数。","This is no longer there. See our other sales.":"该内容已不存在\
，看看其他活动吧。","This number is too large.":"数字过大。","This order is cancelled":"订单已取消","This order is on hold":"订单已暂停发货","This order is refunded":"订单已退款",
"This sale has a fair line":"本场活动需排队","This sale has ended. See our other sales.":"活动已结束，看看其他活动吧。","This usually takes a few seconds. It is safe to reload or \
come back later.":"通常只需几秒。刷新或稍后再来都不会丢失订单。","Tickets come from a secret seed and each buyer’s id. The seed’s hash is public from the start, and the seed once\
 entries close, so anyone can check the draw.":"号码由保密的种子和买家 ID 生成。种子的哈希从一开始就公开，种子在报名截止后公开，任何人都可以核验。","Time\
 to pay":"付款时限","To pay":"待付款","To sign in, open the link that the shop gave you.":"请通过商家提供的链接登录。","Top up":"充值","Top up your balance":"去充值","Top-up":"\
充值","Top-up refunded or disputed":"充值已退款或有争议","Top-up restored":"充值已恢复","Total with shipping":"合计（含运费）","Tracking number":"运单号","Try again":"重试",
"Try fewer words, or other ones.":"试试更少或其他的关键词。","Trying again…":"正在重试…","Turn {number} ends within {time}.":"第 {number} 轮将在 {time} 内结束。","Type the \
characters that you see":"请输入图中的字符","Unpaid ones may return":"未付款的商品可能回到库存","Use at most {count} decimal places.":"最多 {count} 位小数。","Usually ":"原价 ",
"We are checking for a last-moment payment. This page updates by itself.":"正在核对是否有最后一刻的付款，本页会自动更新。","We cannot find that":"找不到该页面","We cannot \
reach the shop just now, and will keep trying.":"暂时无法连接商店，正在自动重试。","We cannot show this":"无法显示此页面","We could not confirm this order":"订单未能确认",
"We have had no answer to your order. Try again: if it went through, you get that same order.":"尚未收到下单结果。请重试：如果已下单成功，会显示同一笔订单。","WeChat Pay":"\
微信支付","What is the result?":"请输入计算结果","Where to send it":"收货信息","With money in your balance, you pay in one step when a sale opens.":"提前充值，开售后即可一步完成付款。",
"Yes, cancel":"确定取消","You are in line":"正在排队","You are in the draw":"已加入，等待抽签","You can buy while any are left.":"有货即可购买。","You have an order in this sale\
.":"你已在本次活动中下单。","You have kept items in this sale reserved for too long without paying, so you cannot reserve another. You can still pay for an open order.":"你在本次活动中多次下单未付款，累计占用\
时间过长，无法再下单。待付款的订单仍可付款。","You have started too many top-ups today. Try again tomorrow.":"今天发起的充值次数过多，请明天再试。","You have {t\
ime} to buy.":"请在 {time} 内购买。","Your account":"我的账户","Your account|menu":"我的","Your balance":"账户余额","Your balance is too low. Pay another way, or ask the shop to add to\
 it.":"余额不足。请更换支付方式，或联系商家充值。","Your orders":"我的订单","Your orders and balance are shown only to you.":"订单和余额仅你本人可见。","Your pass \
is missing or has expired. Get a new one here, then buy.":"购买资格已失效，请在本页重新获取后再购买。","Your payment is in. This page will show when the order is sent.":"已收到你的付款。发\
货后可在本页查看。","Your sign-in has expired or is not valid. Sign in again.":"登录已过期或无效，请重新登录。","Your sign-in has expired. Sign in again.":"登录已过期，请重新登录。",
"Your ticket":"你的号码","Your turn":"可购买","Your turn has passed":"你的轮次已过","Yours is reserved, and waits for your payment.":"已为你保留，等待付款。","about {people} ah\
ead of you":"约 {people} 人在你前面",days:"天",hours:"时",min:"分",sec:"秒","{count} left":"剩余 {count} 件","{count} of {stock} left":"剩余 {count} 件，共 {stock} 件","{count} opti\
ons":"{count} 种规格","{count} per person":"每人 {count} 件","{days} d {hours} h":"{days} 天 {hours} 小时","{methods}, with Stripe":"{methods}（Stripe）","{people} ahead of you":"{people} 人\
在你前面","{size} is sold out. Choose another, or see our other sales.":"{size} 已售罄。请选择其他规格，或看看其他活动。","“{text}” could mean {thousands} or about {whole}. For\
 the first, write {thousands}; for the second, use a point and at most {count} decimal places.":"“{text}”可能是 {thousands}，也可能是 {whole} 左右。前者请写 {thousands}；后者请用小数点，且最多 {count} 位小数。"},
name:"中文",requiredContact:"phone",tag:"zh-Hans"}];function storeIn(area){let unsaved=new Map;return{get(key){try{return unsaved.has(key)?unsaved.get(key):JSON.parse(window[area].getItem(`seckill.${key}`)??"null")}catch{return null}},set(key,value){try{
value===null?window[area].removeItem(`seckill.${key}`):window[area].setItem(`seckill.${key}`,JSON.stringify(value)),unsaved.delete(key)}catch{unsaved.set(key,value)}dispatchEvent(new Event("storage"))}}}
var stored=storeIn("localStorage"),storedInTab=storeIn("sessionStorage");function useWindowValue(type,read){let value=read(),shown=JSON.stringify(value),[,render]=s2({});return d2(()=>{let check=()=>JSON.
stringify(read())!==shown&&render({});return check(),addEventListener(type,check),()=>removeEventListener(type,check)}),value}var useStored=key=>useWindowValue("storage",()=>stored.get(key));var withoutVariant=tag=>tag.split("-")[0],scriptOf=tag=>new Intl.Locale(tag).maximize().script;function closestLanguage(wanted){let variants=languages.filter(({tag})=>withoutVariant(tag)===withoutVariant(
wanted));return variants.find(({tag})=>tag===wanted)??variants.find(({tag})=>scriptOf(tag)===scriptOf(wanted))??variants[0]}var language=[stored.get("language")??"",...navigator.languages].map(closestLanguage).
find(Boolean)??languages[0],locale=navigator.languages.find(tag=>tag.startsWith(`${withoutVariant(language.tag)}-`))??language.tag;function setLanguage(tag){stored.set("language",tag),location.reload()}
var pluralRules=new Intl.PluralRules(language.tag);function translate(message,values={}){let entry=language.messages[message]??message.split("|")[0],text=typeof entry=="string"?entry:entry[pluralRules.
select(values.count)]??entry.other,fill=name=>name==="count"?values.count.toLocaleString(locale):values[name];return text.split(/\{(-?\w+)\}/).map((piece,i3)=>i3%2?fill(piece):piece)}var t4=(message,...values)=>translate(
message,...values).join(""),tMarkup=(message,...values)=>translate(message,...values);function LanguageSwitch({look}){let others=languages.filter(other=>other!==language);if(others.length===0)return null;if(others.length===1){let[{tag,name}]=others;return html`<button type="button" class=${look} lang=${tag} onClick=${()=>setLanguage(
tag)}>${name}</button>`}return html`<select class="languages" aria-label=${t4("Language")} value=${language.tag} onChange=${withValue(setLanguage)}>
    ${languages.map(({tag,name})=>html`<option value=${tag} lang=${tag}>${name}</option>`)}
  </select>`}function mount(App2){document.documentElement.lang=language.tag,J(k(App2,null),document.getElementById("app")),document.getElementById("before-app")?.remove()}function useRoute(){let hash=useWindowValue("hashchange",()=>location.hash),[path="",...query]=hash.slice(1).split("?");return{path,parts:path.split("/").filter(Boolean).map(decode),query:new URLSearchParams(
query.join("?"))}}function decode(part){try{return decodeURIComponent(part)}catch{return part}}var url=(fixed,...values)=>String.raw(fixed,...values.map(encodeURIComponent));function navigate(route,{replace=!1}={}){
history[replace?"replaceState":"pushState"](null,"",route),dispatchEvent(new Event("hashchange"))}function useTitle(title){y2(()=>{document.title=title?`${title} · ${config.name}`:config.name},[title])}var tokenKey=`token.${config.role}`,returnKey=`return.${config.role}`,failures={stale:t4("That sign-in took too long, or began in another browser. Sign in again."),denied:t4("The sign-in was not compl\
eted. Try again."),not_admin:t4("That account is not an admin of this shop. Use another, or ask to be added."),unavailable:t4("Signing in is not working just now. Try again in a minute."),no_role:t4("\
That token's scope names no role. Ask for one with read, support or warehouse, or with no scope."),refused:t4("Your sign-in has expired or is not valid. Sign in again.")},failure="";function rolesOf(scope){
if(!scope)return["owner"];let text=String(scope).toLowerCase();if(text.includes("read"))return["read"];let words=text.split(/[\s,]+/);return["support","warehouse"].filter(role=>words.includes(role))}function parse(token){
try{let payload=atob((token.split(".")[1]??"").replaceAll("-","+").replaceAll("_","/")),{sub,scope}=JSON.parse(new TextDecoder().decode(Uint8Array.from(payload,c3=>c3.charCodeAt(0)))),roles=rolesOf(scope);
return typeof sub=="string"?{token,subject:sub,roles,readOnly:roles.includes("read")}:null}catch{return null}}var currentSession=()=>parse(stored.get(tokenKey)??""),useSession=()=>useWindowValue("stor\
age",currentSession),useSignInFailure=()=>useWindowValue("storage",()=>failure);function signIn(){storedInTab.set(returnKey,location.hash),location.assign(config.signInUrl)}function signInWith(token){
let session=parse(token.trim()),hasNoRole=config.role==="admin"&&session?.roles.length===0;failure="",session||(failure=failures.refused),hasNoRole&&(failure=failures.no_role),stored.set(tokenKey,failure?
null:session?.token??null)}function signOut(){stored.set(tokenKey,null)}function dropToken(token){currentSession()?.token===token&&signInWith("")}function takeFragment(){let fields2=new URLSearchParams(
location.hash.slice(1));if(location.hash.startsWith("#/")||!(fields2.has("token")||fields2.has("error")))return;let route=fields2.get("next")??storedInTab.get(returnKey)??"";fields2.has("token")?signInWith(
fields2.get("token")??""):failure=Object.entries(failures).find(([why])=>why===fields2.get("error"))?.[1]??failures.denied,storedInTab.set(returnKey,null),navigate(`#/${route.replace(/^#?\/?/,"")}`,{replace:!0})}
takeFragment();addEventListener("hashchange",takeFragment);var TIMEOUT_MS=3e4,MAX_BACKOFF_MS=15e3,publicRead=/^\/api\/(time|products(\/[^/]+)?|sales(\/[^/]+)?)(\?|$)/,dateHeaderOffset=Number.NaN,Problem=class extends Error{constructor({status,code,detail,reason,
retryAfterMs=0}){super(detail),this.status=status,this.code=code,this.detail=detail,this.reason=reason,this.retryAfterMs=retryAfterMs,this.transient=status===0||status===429||status>=500,this.isFinal=
!this.transient&&status!==401,this.retryable=this.transient&&code!=="internal"}};function queryString(query){let given=Object.entries(query).filter(([,value])=>value);return given.length?`?${new URLSearchParams(
given.map(([name,value])=>[name,String(value)]))}`:""}function pathOf(route,params={}){return route.replace(/\{(\w+)\}/g,(_3,name)=>encodeURIComponent(params[name]))+queryString(Object.fromEntries(Object.
entries(params).filter(([name])=>!route.includes(`{${name}}`))))}async function send(method,path,{body,key,headers}={}){let token=method==="GET"&&publicRead.test(path)?void 0:currentSession()?.token,response,
text;try{response=await fetch(`.${path}`,{method,body:JSON.stringify(body),signal:AbortSignal.timeout(TIMEOUT_MS),headers:{...body!==void 0&&{"Content-Type":"application/json"},...token&&{Authorization:`\
Bearer ${token}`},...key&&{"Idempotency-Key":key},...headers}}),dateHeaderOffset=Date.parse(response.headers.get("Date")??"")-performance.now()||dateHeaderOffset,text=await response.text()}catch(cause){
throw new Problem({status:0,code:"offline",detail:String(cause)})}if(response.ok)return{text,headers:response.headers};throw response.status===401&&token&&dropToken(token),problemOf(response,text)}function problemOf({
status,headers},text){let{code,detail,reason}=headers.get("Content-Type")?.includes("problem+json")?JSON.parse(text):{};return new Problem({status,code:code??(status===429?"rate_limited":status>=500?"\
unavailable":"refused"),detail:detail??`HTTP ${status}`,reason,retryAfterMs:1e3*(Number(headers.get("Retry-After"))||0)})}var callPath=async(method,path,options)=>JSON.parse((await send(method,path,options)).
text||"null"),call=(method,route,params,options)=>callPath(method,pathOf(route,params),options),get=(route,params)=>call("GET",route,params);async function loadPages(load,onPage){let pages=[],cursor;do{
let page=await load(cursor);pages.push(page),onPage?.([...pages]),cursor=page.nextCursor}while(cursor);return pages}var newKey=()=>Array.from(crypto.getRandomValues(new Uint32Array(4)),part=>part.toString(
36)).join("-"),jitter=ms=>ms*(.75+Math.random()/2),backoff=(failures2,problem)=>problem.retryAfterMs+jitter(Math.min(MAX_BACKOFF_MS,250*2**failures2));async function retrying(attempt,{tries=5,signal,onWait}={}){
for(let failures2=1;;failures2++)try{return await attempt()}catch(problem){if(!(problem instanceof Problem)||!problem.retryable||failures2>=tries||(onWait?.(problem),await new Promise(resolve=>setTimeout(
resolve,backoff(failures2,problem))),signal?.aborted))throw problem}}var money=new Intl.NumberFormat(locale,{style:"currency",currency:config.currency,minimumFractionDigits:config.digits,maximumFractionDigits:config.digits});function toMajor(minor){let digits=String(Math.
abs(minor)).padStart(config.digits+1,"0"),point=digits.length-config.digits;return`${minor<0?"-":""}${digits.slice(0,point)}${config.digits?".":""}${digits.slice(point)}`}var formatMoney=minor=>money.
format(toMajor(minor)),formatCount=count=>count.toLocaleString(locale),formatTime=(instant,options)=>new Date(instant).toLocaleString(locale,{year:"numeric",month:"short",day:"numeric",hour:"numeric",
minute:"2-digit",timeZoneName:"short",...options});function splitDuration(ms){let all=Math.max(0,Math.ceil(ms/1e3));return{days:Math.floor(all/86400),hours:Math.floor(all/3600)%24,minutes:Math.floor(all/
60)%60,seconds:all%60}}function formatDuration(ms){let{days,hours,minutes,seconds}=splitDuration(ms),pad=part=>String(part).padStart(2,"0");return days?t4("{days} d {hours} h",{days,hours}):hours?`${hours}\
:${pad(minutes)}:${pad(seconds)}`:`${minutes}:${pad(seconds)}`}function usePoll(load,deps,every=0,{hiddenMs:hiddenMs2}={}){let latest=_2({load,every,hiddenMs:hiddenMs2});latest.current={load,every,hiddenMs:hiddenMs2};let[,render]=s2({}),poll=A2(()=>{let state={data:void 0,
error:void 0},timer=0,dueAt=Number.POSITIVE_INFINITY,round=0,failures2=0,paused=!1,stopped=!1;async function refresh(){if(stopped)return;clearTimeout(timer),paused=!1,dueAt=Number.POSITIVE_INFINITY;let thisRound=++round,
result=await latest.current.load().then(data=>({data,error:void 0}),error=>({error}));if(thisRound!==round||stopped)return;Object.assign(state,result),render({}),failures2=state.error?failures2+1:0;let wait=nextWait();
wait<=0||(timer=window.setTimeout(due,wait),dueAt=Date.now()+wait)}function nextWait(){return state.error?state.error.transient?Math.max(backoff(failures2+1,state.error),state.data===void 0?0:usualWait()):
0:usualWait()}function usualWait(){let{every:every2}=latest.current;return jitter(typeof every2=="number"?every2:every2(state.data))}function due(){paused=document.hidden;let slowMs=state.data===void 0?
0:latest.current.hiddenMs?.(state.data);paused?slowMs&&(timer=window.setTimeout(refresh,jitter(slowMs))):refresh()}function start(){let wake=()=>!document.hidden&&(paused||Date.now()>dueAt)&&refresh();
return document.addEventListener("visibilitychange",wake),refresh(),()=>{stopped=!0,clearTimeout(timer),document.removeEventListener("visibilitychange",wake)}}return{state,refresh,start}},deps);return y2(
poll.start,[poll]),{...poll.state,refresh:poll.refresh}}var usePaymentSettings=()=>usePoll(()=>get("/api/payment-settings"),[]);var soldOut=t4("Sold out. Every one has been bought; see our other sales."),mayReturn=t4("None left just now, but unpaid ones may return. Keep this page open: the button comes back if one does."),byCode={
sold_out:t4("The last one went just before you. Keep this page open in case one returns."),insufficient_stock:t4("There are fewer left than you asked for. Choose a smaller quantity."),limit_reached:t4(
"That would take you past the limit for one person. Unpaid orders count, so check your orders."),not_started:t4("The sale has not started yet. Try again when the countdown ends."),ended:t4("This sale \
has ended. See our other sales."),paused:t4("The shop has paused this sale. Keep this page open: it updates by itself."),pass_required:t4("Your pass is missing or has expired. Get a new one here, then\
 buy."),not_your_turn:t4("It is not your turn. Keep this page open: it shows when you can buy."),wrong_answer:t4("That was not right, or came too late. Try this new one."),blocked:t4("This account or \
network cannot buy here. If that seems wrong, contact the shop."),insufficient_funds:t4("Your balance is too low. Pay another way, or ask the shop to add to it."),wrong_state:t4("Things changed before\
 that went through. Check this page, which is now up to date."),idempotency_mismatch:t4("An earlier try of yours went through. Find it in your orders."),not_found:t4("This is no longer there. See our \
other sales."),unauthorized:t4("Your sign-in has expired. Sign in again."),rate_limited:t4("Many people are trying at once. Wait a moment, then try again."),unavailable:t4("The shop is not answering j\
ust now. Try again in a moment; nothing is done twice."),internal:t4("The shop has a fault, and this may or may not have gone through. Check your orders, and contact the shop if it is not there."),offline:t4(
"The connection dropped. Check it, then try again; nothing is done twice.")},outOfUnpaidTime=t4("You have kept items in this sale reserved for too long without paying, so you cannot reserve another. Y\
ou can still pay for an open order.");function explainProblem({code,detail="",reason}){return reason==="unpaid_time"?outOfUnpaidTime:code==="invalid"?t4("Correct this and try again: {detail}.",{detail}):
byCode[code]??t4("That did not work. Reload the page; if it happens again, contact the shop.")}var icons={bolt:"M13 3 5 14h6l-1 7 9-11h-6z",search:"M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 4 4",check:"m5 13 4 4L19 7",cross:"m7 7 10 10M17 7 7 17",clock:"M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v\
5l3 2",box:"m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",person:"M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 20a7 5 0 0 1 14 0"},Icon=({name})=>html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${icons[name]} /></svg>`,
Spinner=()=>html`<span class="spinner" aria-hidden="true"></span>`;function Picture({src}){let[broken,setBroken]=s2("");return html`<div class="picture">
    ${src&&src!==broken?html`<img src=${src} alt="" onError=${()=>setBroken(src)} />`:html`<${Icon} name="box" />`}
  </div>`}function Price({sale:{price,listPrice}}){let percent=Math.floor(100*(listPrice-price)/listPrice);return html`<p class="price">
    <strong>${formatMoney(price)}</strong>
    ${listPrice>price&&html`<s><span class="visually-hidden">${t4("Usually ")}</span>${formatMoney(listPrice)}</s>`}
    ${percent>0&&html`<span class="saving">${t4("Save {percent}%",{percent})}</span>`}
  </p>`}function Countdown({label,ms}){let{days,hours,minutes,seconds}=splitDuration(ms),cell=(count,unit)=>html`<span><b>${String(count).padStart(2,"0")}</b> ${unit} </span>`;return html`<div class="countdown" role="timer" aria-label=${label}>
    <p>${label}</p>
    <div>
      ${days>0&&cell(days,t4("days"))}${cell(hours,t4("hours"))}${cell(minutes,t4("min"))}${cell(seconds,t4("sec"))}
    </div>
  </div>`}var ProblemNotice=({problem})=>problem&&html`<p class="notice bad" role="alert">${explainProblem(problem)}</p>`;function StaleNotice({error}){if(!error?.transient)return null;let text=error.
retryable?t4("We cannot reach the shop just now, and will keep trying."):t4("The shop has a fault, so this page may be out of date. If it lasts, contact the shop.");return html`<p class="notice warn" role="status">${text}</p>`}
function Loading({error}){return error?.code==="not_found"?html`<${NotFoundPage} />`:error?.code==="internal"?html`<${ErrorPage} />`:error&&!error.transient?html`<${ProblemNotice} problem=${error} />`:
html`<${StaleNotice} error=${error} /><p class="loading" role="status"><${Spinner} />${t4("Loading…")}</p>`}function Message({icon,tone="",title,children}){return useTitle(title),html`<div class="message"><span class="seal ${tone}"><${Icon} name=${icon} /></span><h1>${title}</h1>${children}</div>`}
var AllSalesLink=()=>html`<a class="button" href="#/">${t4("See all sales")}</a>`,ErrorPage=()=>html`<${Message} icon="cross" title=${t4("We cannot show this")}>
  <p class="muted">${t4("The shop has a fault. If it lasts, contact the shop.")}</p>
<//>`,NotFoundPage=()=>html`<${Message} icon="search" title=${t4("We cannot find that")}>
  <p class="muted">${t4("The link may be old, or belong to another account.")}</p>
  <${AllSalesLink} />
<//>`,SignInButton=({label})=>config.signInUrl?html`<button type="button" class="button primary large" onClick=${signIn}>${label}</button>`:html`<p class="notice">${t4("To sign in, open the link that \
the shop gave you.")}</p>`,SignInPage=()=>html`<${Message} icon="person" title=${t4("Sign in to see this")}>
  <p class="muted">${t4("Your orders and balance are shown only to you.")}</p>
  <${SignInButton} label=${t4("Sign in")} />
<//>`;function usePagedList(route,first){let[later,setLater]=s2([]),[problem,setProblem]=s2(),pages=first?[first,...later]:[],cursor=pages.at(-1)?.nextCursor,more=html`<${ProblemNotice} problem=${problem} />
    ${cursor&&html`<button type="button" class="button more" onClick=${()=>retrying(()=>get(route,{cursor})).then(page=>{setLater([...later,page]),setProblem(void 0)},setProblem)}>${t4("Show more")}</button>`}`;
return{items:pages.flatMap(page=>page.items),more}}var READING_LIFETIME_MS=5*6e4,readings=[],lastDateHeaderOffset=Number.NaN;function addReading(offset){if(Number.isNaN(offset))return;let at=performance.now();readings=[...readings.filter(older=>older.
offset>offset&&at-older.at<READING_LIFETIME_MS),{at,offset}]}var noteServerTime=time=>addReading(Date.parse(time??"")-performance.now());function now(){return dateHeaderOffset!==lastDateHeaderOffset&&
addReading(dateHeaderOffset),lastDateHeaderOffset=dateHeaderOffset,readings[0]?readings[0].offset+performance.now():Date.now()}function useNow(){let[,render]=s2({});return y2(()=>{let timer=setTimeout(
()=>render({}),1005-now()%1e3);return()=>clearTimeout(timer)}),now()}var InputError=class extends Error{},grouped=/^[1-9]\d{0,2}(?<mark>[,. '’])(\d{2,3}\k<mark>)*\d{3}$/;function parseNumber(typed,places){let text=typed.normalize("NFKC").replaceAll("。",".").trim();
if(/^[-−(]/.test(text))throw new InputError(t4("This cannot be negative."));let[whole,fraction]=split(text,places);if(!/\d/.test(text)||!(/^\d*$/.test(whole)||grouped.test(whole))){let example=places?
`1299.${"5".padEnd(places,"0")}`:"1299";throw new InputError(t4("Enter a number, such as {example}.",{example}))}if(/[1-9]/.test(fraction.slice(places)))throw new InputError(places?t4("Use at most {co\
unt} decimal places.",{count:places}):t4("Enter a whole number."));let units=Number(whole.replace(/\D/g,"")+fraction.slice(0,places).padEnd(places,"0"));if(!Number.isSafeInteger(units))throw new InputError(
t4("This number is too large."));return units}function split(text,places){let[,whole="",mark="",fraction=""]=/^(.*)([.,])(\d*)$/.exec(text)??[];if(!mark||whole.includes(mark))return[text,""];if(fraction.
length!==3||!/^[1-9]\d{0,2}$/.test(whole))return[whole,fraction];if(mark===","&&places<3)return[text,""];if(mark==="."&&places>=3)return[whole,fraction];let thousands=whole+fraction;throw new InputError(
t4("“{text}” could mean {thousands} or about {whole}. For the first, write {thousands}; for the second, use a point and at most {count} decimal places.",{text,thousands,whole,count:places}))}var currencySign=(locale2,currencyDisplay)=>new Intl.
NumberFormat(locale2,{style:"currency",currency:config.currency,currencyDisplay}).formatToParts(0).find(part=>part.type==="currency")?.value??config.currency,signs=[config.currency,currencySign("en","\
narrowSymbol"),...languages.map(({tag})=>currencySign(tag,"symbol"))].concat(config.currency==="CNY"?["元","RMB"]:[]).map(sign=>sign.normalize("NFKC").toUpperCase());function parseMoney(typed){let[,before="",
number="",after=""]=/^([^\d.,。−(-]*)(.*?)([^\d.,。]*)$/.exec(typed.normalize("NFKC").toUpperCase())??[],foreign=[before.trim(),after.trim()].find(sign=>sign&&!signs.includes(sign)),amount=parseNumber(
number,config.digits);if(foreign)throw new InputError(t4("Amounts are in {currency}. Remove “{sign}”.",{currency:config.currency,sign:foreign}));return amount}var TestModeNotice=({settings})=>settings.testMode&&html`<p class="notice warn">${t4("Test mode: paying with Stripe here moves no real money.")}</p>`;function useCheckoutProgress(){let[progress,setProgress]=s2(
{});return y2(()=>{let reset=()=>setProgress({});return addEventListener("pageshow",reset),()=>removeEventListener("pageshow",reset)},[]),[progress,setProgress]}function CheckoutProblem({problem}){return problem?.
code!=="internal"?html`<${ProblemNotice} problem=${problem} />`:html`<p class="notice bad" role="alert">
    ${t4("A fault at the shop kept the checkout from opening, and nothing was charged. Pay another way if there is one, or try again later.")}
  </p>`}var POLL_MS=3e3,MAX_PENDING_MS=30*6e4;async function pendingTopUp(){let[latest]=(await get("/api/account/top-ups",{limit:1})).items;return latest?.status==="pending"&&now()-Date.parse(latest.createdAt)<
MAX_PENDING_MS?latest:null}function readAmount(typed,{minTopUp,maxTopUp}){let amount=parseMoney(typed);if(amount>=minTopUp&&amount<=maxTopUp)return amount;let[least,most]=[formatMoney(minTopUp),formatMoney(
maxTopUp)];throw new InputError(t4("Enter an amount from {least} to {most}.",{least,most}))}function TopUp({settings,onEnded}){let[typed,setTyped]=s2(""),[{busy,problem},setProgress]=useCheckoutProgress(),
pending=usePoll(pendingTopUp,[],topUp=>topUp?POLL_MS:0).data;y2(()=>{pending===null&&onEnded()},[pending]);async function start(event){if(event.preventDefault(),!busy)try{let request={key:newKey(),body:{
amount:readAmount(typed,settings)}};setProgress({busy:!0}),location.assign((await retrying(()=>call("POST","/api/account/top-ups",{},request))).checkoutUrl??"")}catch(problem2){setProgress({problem:problem2})}}
let amountError=problem?.code==="limit_reached"?t4("You have started too many top-ups today. Try again tomorrow."):problem instanceof InputError&&problem.message;return html`<form class="panel" onSubmit=${start}>
    <h2>${t4("Top up")}</h2>
    <p class="muted">${t4("With money in your balance, you pay in one step when a sale opens.")}</p>
    <${TestModeNotice} settings=${settings} />
    ${pending&&html`<p class="notice info" role="status">
        ${t4("A top-up of {amount} is not confirmed yet. If you have just paid, wait here: this page updates by itself.",{amount:formatMoney(pending.amount)})}
      </p>`}
    <label>
      <span>${t4("Amount in {currency}",{currency:config.currency})}</span>
      <input name="amount" inputmode="decimal" autocomplete="off" required value=${typed}
        onInput=${withValue(setTyped)} />
    </label>
    ${amountError?html`<p class="notice bad" role="alert">${amountError}</p>`:html`<${CheckoutProblem} problem=${problem} />`}
    <button class="button primary" aria-disabled=${busy}>${busy&&html`<${Spinner} />`}${t4("Continue to pay")}</button>
  </form>`}var kinds={credit:t4("Added by the shop"),payment:t4("Payment"),refund:t4("Refund"),top_up:t4("Top-up"),top_up_taken_back:t4("Top-up refunded or disputed"),top_up_restored:t4("Top-up restored")},Entry=({
entry:{kind,amount,orderId,createdAt}})=>html`<li class="item">
  <p>
    ${orderId?html`<a href=${url`#/orders/${orderId}`}>${kinds[kind]}</a>`:html`<strong>${kinds[kind]}</strong>`}
    <span class="muted">${formatTime(createdAt,{timeZoneName:void 0})}</span>
  </p>
  <p class="end"><strong>${amount>0&&"+"}${formatMoney(amount)}</strong></p>
</li>`;function AccountPage({buyer}){let{data,error,refresh}=usePoll(()=>Promise.all([get("/api/account"),get("/api/account/entries")]),[]),{items,more}=usePagedList("/api/account/entries",data?.[1]),
settings=usePaymentSettings().data,title=t4("Your account");return useTitle(title),html`<div class="narrow">
    <header class="item">
      <div><h1>${title}</h1><p class="muted">${tMarkup("Signed in as {buyer}",{buyer:html`<bdi>${buyer}</bdi>`})}</p></div>
      <button type="button" class="button" onClick=${signOut}>${t4("Sign out")}</button>
    </header>
    ${data?html`<dl class="panel balance"><dt class="muted">${t4("Balance")}</dt><dd>${formatMoney(data[0].balance)}</dd></dl>
          ${settings?.topUps&&html`<${TopUp} settings=${settings} onEnded=${refresh} />`}
          ${items.length>0&&html`<h2>${t4("History")}</h2><ul class="rows">${items.map(entry=>html`<${Entry} entry=${entry} />`)}</ul>`}
          ${more}`:html`<${Loading} error=${error} />`}
  </div>`}var facts=(pairs,look="facts")=>html`<dl class=${look}>
  ${pairs.filter(([,value])=>value).map(([name,value])=>html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
</dl>`,badge=(text,tone="")=>html`<span class=${`badge ${tone}`}>${text}</span>`;var phases={open:{tone:"good",name:t4("On sale now")},upcoming:{tone:"info",name:t4("Coming soon")},reserved:{tone:"warn",name:t4("All reserved")},paused:{tone:"warn",name:t4("Paused")},sold_out:{tone:"",
name:t4("Sold out")},ended:{tone:"",name:t4("Ended")}},comparePhases=(a3,b)=>Object.keys(phases).indexOf(a3)-Object.keys(phases).indexOf(b);function phaseAt(sale,now2){return now2>=Date.parse(sale.endsAt)?
"ended":sale.phase==="upcoming"&&now2>=Date.parse(sale.startsAt)?"open":sale.phase}var groupOf=sale=>(sale.id.startsWith("test")?"test ":"")+(sale.group||sale.id).toLowerCase();async function loadSales(){
return(await loadPages(cursor=>get("/api/sales",{limit:200,cursor}))).flatMap(page=>page.items)}var garmentSizes=["XXS","XS","S","M","L","XL","XXL","2XL","XXXL","3XL","4XL"];function compareLabels(a3,b){
let rank=sale=>garmentSizes.indexOf(sale.label.toUpperCase()),number=sale=>Number(/\d+(\.\d+)?/.exec(sale.label)?.[0]??0);return rank(a3)-rank(b)||number(a3)-number(b)||a3.label.localeCompare(b.label)}
var products=new Map;function useProduct(sku=""){return usePoll(async()=>sku&&!products.has(sku)&&products.set(sku,await get("/api/products/{sku}",{sku})),[sku]),products.get(sku)}function useLastDefined(value){
let last=_2(value);return last.current=value??last.current,last.current}var liveMs=sale=>1e3*(sale?.pollSeconds??2),quietMs=sale=>5*liveMs(sale),listMs=sales=>quietMs(sales[0]),hiddenMs=sale=>Math.max(1e4,liveMs(sale));var CARDS_AT_ONCE=24;function offersOf(sales,now2){let groups=new Map;for(let sale of sales)groups.set(groupOf(sale),[...groups.get(groupOf(sale))??[],sale]);return[...groups.values()].map(sizes=>{let[
sale]=sizes.sort((a3,b)=>comparePhases(phaseAt(a3,now2),phaseAt(b,now2))||compareLabels(a3,b));return{sale,sizes,phase:phaseAt(sale,now2)}}).sort((a3,b)=>comparePhases(a3.phase,b.phase))}function summaryOf({
sale,sizes,phase},now2){let left=sizes.reduce((sum,size)=>sum+size.available,0),wait=formatDuration(Date.parse(sale.startsAt)-now2);return[phase==="open"&&t4("{count} left",{count:left}),phase==="upco\
ming"&&t4("Starts in {time}",{time:wait}),phase==="reserved"&&t4("Unpaid ones may return"),sizes.length>1&&t4("{count} options",{count:sizes.length}),sale.admission==="queue"&&t4("Fair line")].filter(
Boolean).join(" · ")}function Hero({offer,now:now2}){let{sale,phase}=offer,product=useProduct(sale.sku);return html`<section class="hero">
    <${Picture} src=${product?.imageUrl} />
    <div>
      ${badge(phases[phase].name,phases[phase].tone)}
      <h2>${sale.name}</h2>
      <p class="muted clamp">${product?.description}</p>
      <${Price} sale=${sale} />
      <p class="actions">
        <a class="button primary large" href=${url`#/sales/${sale.id}`}>
          ${t4("See the sale")}<span class="visually-hidden">: ${sale.name}</span>
        </a>
        <span class="muted">${summaryOf(offer,now2)}</span>
      </p>
    </div>
  </section>`}function Card({offer,now:now2}){let{sale,phase}=offer;return html`<li class="card">
    <${Picture} src=${useProduct(sale.sku)?.imageUrl} />
    ${badge(phases[phase].name,phases[phase].tone)}
    <h2><a href=${url`#/sales/${sale.id}`}>${sale.name}</a></h2>
    <${Price} sale=${sale} />
    <p class="muted">${summaryOf(offer,now2)}</p>
  </li>`}var ProductCard=({product})=>html`<li class="card">
  <${Picture} src=${product.imageUrl} />
  <h2>${product.name}</h2>
  <p class="price"><strong>${formatMoney(product.price)}</strong></p>
  <p class="muted">${t4("Not in a sale just now")}</p>
</li>`;function Cards({offers,notOnSale=[],now:now2}){let[count,setCount]=s2(CARDS_AT_ONCE),cards=[...offers.map(offer=>html`<${Card} key=${groupOf(offer.sale)} offer=${offer} now=${now2} />`),...notOnSale.
map(product=>html`<${ProductCard} key=${product.sku} product=${product} />`)],more=()=>setCount(count+CARDS_AT_ONCE);return html`<ul class="cards">${cards.slice(0,count)}</ul>
    ${cards.length>count&&html`<button type="button" class="button more" onClick=${more}>${t4("Show more")}</button>`}`}function HomePage(){let{data:sales,error}=usePoll(loadSales,[],listMs),now2=useNow();
if(useTitle(sales?.length?t4("Sales"):void 0),!sales)return html`<${Loading} error=${error} />`;let[first,...rest]=offersOf(sales,now2);return first?html`<h1 class="visually-hidden">${t4("Sales")}</h1>
    <${StaleNotice} error=${error} />
    <${Hero} offer=${first} now=${now2} />
    <${Cards} offers=${rest} now=${now2} />`:html`<${Message} icon="clock" title=${t4("No sales just now")}>
      <p class="muted">${t4("The next one appears here as soon as it is announced.")}</p>
    <//>`}function SearchPage({words}){let listed=usePoll(loadSales,[],listMs),found=usePoll(()=>get("/api/products",{limit:200,q:words}),[words]),now2=useNow(),title=t4("Results for “{words}”",{words});
if(useTitle(title),!listed.data||!found.data)return html`<${Loading} error=${found.error??listed.error} />`;let products2=found.data.items,matches=sale=>products2.some(({sku})=>sku===sale.sku)||sale.name.
toLowerCase().includes(words.toLowerCase()),offers=offersOf(listed.data,now2).filter(({sizes})=>sizes.some(matches)),notOnSale=products2.filter(({sku})=>!listed.data?.some(sale=>sale.sku===sku));return offers.
length+notOnSale.length===0?html`<${Message} icon="search" title=${t4("Nothing matches “{words}”",{words})}>
      <p class="muted">${t4("Try fewer words, or other ones.")}</p>
      <${AllSalesLink} />
    <//>`:html`<h1>${title}</h1><${Cards} offers=${offers} notOnSale=${notOnSale} now=${now2} />`}var countryCodes=`
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA CC CD CF CG CH CI
CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ
GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS
LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG
PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK
TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW`;function Country(){let names=new Intl.DisplayNames(locale,{type:"region"}),countries=countryCodes.trim().split(/\s/).
map(code=>({code,name:names.of(code)??code})),likely=new Intl.Locale(locale).maximize().region;return countries.sort((a3,b)=>a3.name.localeCompare(b.name,locale)),html`<label>
    <span>${t4("Country or region")}</span>
    <select name="country" autocomplete="shipping country" required>
      ${countries.map(({code,name})=>html`<option value=${code} selected=${code===likely}>${name}</option>`)}
    </select>
  </label>`}var Field=({name,label,autofill,type="text",optional,wide})=>html`<label class=${wide?"wide":""}>
  <span>${label}${optional&&html`<span class="muted">${t4(" (optional)")}</span>`}</span>
  <input name=${name} type=${type} autocomplete="shipping ${autofill}" maxlength="200" required=${!optional} pattern=${optional?void 0:".*\\S.*"}
    onChange=${type==="email"?cleanEmail:void 0} />
</label>`;function cleanEmail({currentTarget:input}){let cleaned=input.value.normalize("NFKC").replaceAll("。",".").replace(/\p{Default_Ignorable_Code_Point}/gu,"").trim();cleaned!==input.value&&(input.
value=cleaned)}var fields=html`<fieldset class="fields">
  <legend>${t4("Where to send it")}</legend>
  <${Field} name="name" label=${t4("Full name")} autofill="name" wide />
  <${Field} name="email" label=${t4("Email")} autofill="email" type="email" optional=${language.requiredContact!=="email"} />
  <${Field} name="phone" label=${t4("Phone")} autofill="tel" type="tel" optional=${language.requiredContact!=="phone"} />
  <${Field} name="line1" label=${t4("Address")} autofill="address-line1" />
  <${Field} name="line2" label=${t4("Apartment or floor")} autofill="address-line2" optional />
  <${Field} name="city" label=${t4("City")} autofill="address-level2" />
  <${Field} name="state" label=${t4("State or province")} autofill="address-level1" optional />
  <${Field} name="postalCode" label=${t4("Postal code")} autofill="postal-code" optional />
  <${Country} />
</fieldset>`,DetailsFields=()=>fields;function readDetails({name,email,phone,line1,line2,city,state,postalCode,country}){return{contact:{name,email,phone},shipTo:{name,line1,line2,city,state,postalCode,
country}}}var BALANCE_POLL_MS=15e3,methodNames={balance:t4("Your balance"),merchant:t4("The shop’s own checkout")},stripeMethodNames={card:t4("Card or wallet"),alipay:t4("Alipay"),wechat_pay:t4("WeChat Pay")};
function nameOfStripe(methods){let names=methods.map(method=>stripeMethodNames[method]).join(t4(", |between items"));return t4("{methods}, with Stripe",{methods:names})}function Payment({order,refresh}){
let sale=usePoll(()=>get("/api/sales/{id}",{id:order.saleId}),[]),account=usePoll(()=>get("/api/account"),[],({balance:balance2})=>balance2<order.amount?BALANCE_POLL_MS:0),[chosen,setChosen]=s2(""),[{
busy,problem},setProgress]=useCheckoutProgress(),{data:settings,error:settingsError}=usePaymentSettings();if(!sale.data||!account.data||!settings)return html`<${Loading} error=${sale.error??account.error??
settingsError} />`;let methods=sale.data.paymentMethods??[],{balance}=account.data,short=balance<order.amount,started=order.payments?.find(({status})=>status==="pending")?.method,method=chosen||started||
methods.find(name=>name!=="balance"||!short)||methods[0],blocked=busy||method==="balance"&&short;async function pay(values){if(blocked)return;let request={key:newKey(),body:{method,...method==="balanc\
e"&&readDetails(values)}};setProgress({busy:!0});try{let{checkoutUrl}=await retrying(()=>call("POST","/api/orders/{id}/payments",{id:order.id},request));if(checkoutUrl)return location.assign(checkoutUrl)}catch(problem2){
setProgress({problem:problem2}),account.refresh()}refresh()}let amount=formatMoney(order.amount),label=method==="balance"?t4("Pay {amount}",{amount}):t4("Continue to pay {amount}",{amount}),option=name=>html`<label>
    <input type="radio" name="method" checked=${name===method} onChange=${()=>setChosen(name)} />
    <span>${name==="stripe"?nameOfStripe(settings.stripeMethods??[]):methodNames[name]}</span>
    ${name==="balance"&&html`<span class="muted">${formatMoney(balance)}</span>`}
  </label>`;return html`<form class="payment" onSubmit=${withFormValues(pay)}>
    ${started&&html`<p class="notice info">${t4("If you have just paid, wait here: this page updates by itself.")}</p>`}
    <${TestModeNotice} settings=${settings} />
    <fieldset class="methods"><legend>${t4("Pay with")}</legend>${methods.map(option)}</fieldset>
    ${method==="balance"&&(short?html`<${ProblemNotice} problem=${{code:"insufficient_funds"}} />`:html`<${DetailsFields} />`)}
    ${method==="balance"&&short&&settings.topUps&&html`<a class="button" href="#/account">${t4("Top up your balance")}</a>`}
    ${method==="balance"?!short&&html`<${ProblemNotice} problem=${problem} />`:html`<${CheckoutProblem} problem=${problem} />`}
    <button class="button primary large" aria-disabled=${blocked}>${busy&&html`<${Spinner} />`}${label}</button>
  </form>`}var FIRST_POLL_MS=400,SLOWEST_POLL_MS=5e3;function OrderPage({id}){let polls=_2(0);function every({status}){return status==="queued"?Math.min(SLOWEST_POLL_MS,FIRST_POLL_MS*1.4**polls.current++):status===
"pending_payment"?SLOWEST_POLL_MS:0}let{data:order,error,refresh}=usePoll(()=>get("/api/orders/{id}",{id}),[id],every),now2=useNow();if(!order)return html`<${Loading} error=${error} />`;if(order.status===
"queued")return html`<${StaleNotice} error=${error} /><${Queued} />`;let msLeft=Date.parse(order.payBy??"")-now2,payable=order.status==="pending_payment"&&msLeft>0&&!order.cancelRequestedAt;return html`<${StaleNotice} error=${error} />
    <div class="checkout">
      <div class="steps">
        ${payable?html`<${Reserved} msLeft=${msLeft} />`:html`<${Outcome} order=${order} />`}
        ${payable&&html`<${Payment} order=${order} refresh=${refresh} /><${Cancel} order=${order} refresh=${refresh} />`}
      </div>
      <${Summary} order=${order} />
    </div>`}function Headline({text}){let heading=_2(null);return useTitle(text),y2(()=>heading.current?.focus(),[text]),html`<h1 ref=${heading} tabindex="-1">${text}</h1>`}var Queued=()=>html`<div class="message">
  <span class="seal"><${Spinner} /></span>
  <${Headline} text=${t4("Confirming your order")} />
  <p class="muted">${t4("This usually takes a few seconds. It is safe to reload or come back later.")}</p>
</div>`,Reserved=({msLeft})=>html`<${Headline} text=${t4("It is reserved for you")} />
  <p class="notice deadline ${msLeft<6e4?"bad":"warn"}" role="timer">
    <${Icon} name="clock" />
    <span>${tMarkup("Pay within {time}, or it goes back on sale.",{time:html`<strong>${formatDuration(msLeft)}</strong>`})}</span>
  </p>`;function outcomeOf({status,fulfilment,reason="",cancelRequestedAt,disputes=[]}){let again=t4("If any are left, you can order again.");switch(status){case"paid":return!fulfilment&&disputes.some(
({status:status2,overridden})=>(status2==="open"||status2==="lost")&&!overridden)?[t4("This order is on hold"),t4("A payment was disputed with the bank. Contact the shop to have it sent.")]:fulfilment?
[t4("It is on its way"),t4("The shop has sent your order.")]:[t4("It is yours. Thank you!"),t4("Your payment is in. This page will show when the order is sent.")];case"cancelled":return[t4("This order\
 is cancelled"),again];case"expired":return[t4("The time to pay ran out"),again];case"refunded":return[t4("This order is refunded"),t4("The summary shows where the money has gone.")];case"rejected":return[
t4("We could not confirm this order"),reason==="sold_out"?again:explainProblem({code:reason})];default:return[cancelRequestedAt?t4("Cancelling your order"):t4("The time to pay is up"),t4("We are check\
ing for a last-moment payment. This page updates by itself.")]}}function Outcome({order}){let[title,text]=outcomeOf(order),paid=order.status==="paid",{name,line1,line2,city,state,postalCode,country}=order.
shipTo??{},shipment=[[t4("Ship to"),[name,line1,line2,city,state,postalCode,country].filter(Boolean).join(", ")],[t4("Carrier"),order.fulfilment?.carrier],[t4("Tracking number"),order.fulfilment?.tracking]];
return html`<span class="seal ${paid?"good":""}"><${Icon} name=${paid?"check":order.status==="pending_payment"?"clock":"cross"} /></span>
    <${Headline} text=${title} />
    <p class="muted">${text}</p>
    ${shipment.some(([,value])=>value)&&facts(shipment)}
    <p class="actions">
      ${!paid&&html`<a class="button primary" href=${url`#/sales/${order.saleId}`}>${t4("Back to the sale")}</a>`}
      <${AllSalesLink} />
    </p>`}function refundName({status,method}){return status==="pending"?t4("Refund under way"):status==="failed"?t4("Refund that failed"):method==="balance"?t4("Refunded to your balance"):method==="s\
tripe"?t4("Refunded the way you paid"):t4("Refunded by the shop")}function Summary({order}){let refunds=(order.refunds??[]).filter(({amount})=>amount>0).map(refund=>[refundName(refund),formatMoney(refund.
amount)]),rows=[[t4("Order"),order.id],[t4("Placed"),formatTime(order.createdAt)],...refunds];return order.payments?.some(({status,test})=>status==="succeeded"&&test)&&rows.push([t4("Payment"),t4("A t\
est, with no real money")]),html`<section class="summary" aria-label=${t4("Summary")}>
    <div class="item">
      <${Picture} src=${useProduct(order.sku)?.imageUrl} />
      <p><strong>${order.name}</strong><span class="muted">${describeUnits(order)}</span></p>
    </div>
    <dl class="facts">
      ${rows.map(([name,value])=>html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
      <div class="total"><dt>${t4("Total with shipping")}</dt><dd>${formatMoney(order.amount)}</dd></div>
    </dl>
  </section>`}var describeUnits=({label,quantity})=>[label,t4("Quantity {count}",{count:quantity})].filter(Boolean).join(" · ");function Cancel({order,refresh}){let dialog=_2(null),[problem,setProblem]=s2();
async function cancel(){dialog.current?.close(),await retrying(()=>call("POST","/api/orders/{id}/cancel",{id:order.id})).catch(setProblem),refresh()}return html`<${ProblemNotice} problem=${problem} />
    <button type="button" class="plain link" onClick=${()=>dialog.current?.showModal()}>${t4("Cancel this order")}</button>
    <dialog ref=${dialog} aria-labelledby="cancel-title">
      <h2 id="cancel-title">${t4("Cancel this order?")}</h2>
      <p class="muted">${t4("It goes back on sale at once, and someone else may take it.")}</p>
      <p class="actions">
        <button type="button" class="button" onClick=${()=>dialog.current?.close()}>${t4("Keep it")}</button>
        <button type="button" class="button danger" onClick=${cancel}>${t4("Yes, cancel")}</button>
      </p>
    </dialog>`}var statuses={pending_payment:["warn",t4("To pay")],paid:["good",t4("Paid")],sent:["good",t4("Sent")],cancelled:["",t4("Cancelled")],expired:["",t4("Expired")],refunded:["info",t4("Refunded")],rejected:[
"",t4("Not confirmed")]};function Row({order}){let[tone,name]=statuses[order.status==="paid"&&order.fulfilment?"sent":order.status];return html`<li class="item">
    <${Picture} src=${useProduct(order.sku)?.imageUrl} />
    <p>
      <a href=${url`#/orders/${order.id}`}>${order.name}</a>
      <span class="muted">${describeUnits(order)}</span>
      <span class="muted">${formatTime(order.createdAt,{timeZoneName:void 0})}</span>
    </p>
    <p class="end"><strong>${formatMoney(order.amount)}</strong>${badge(name,tone)}</p>
  </li>`}function OrdersPage(){let{data,error}=usePoll(()=>get("/api/orders"),[]),{items,more}=usePagedList("/api/orders",data),title=t4("Your orders");return useTitle(title),data?items.length===0&&!data.
nextCursor?html`<${Message} icon="box" title=${t4("No orders yet")}><${AllSalesLink} /><//>`:html`<div class="narrow">
    <h1>${title}</h1>
    <ul class="rows">${items.map(order=>html`<${Row} key=${order.id} order=${order} />`)}</ul>
    ${more}
  </div>`:html`<${Loading} error=${error} />`}var needsPass=sale=>sale.challenge!=="none"||sale.admission==="queue";async function solve({challenge="",salt="",maxNumber=0},signal){let wanted=(challenge.match(/../g)??[]).map(pair=>Number.parseInt(pair,16)),encoder=new TextEncoder;for(let from=0;from<=maxNumber&&!signal.
aborted;from+=500){let batch=Array.from({length:500},(_3,i3)=>crypto.subtle.digest("SHA-256",encoder.encode(salt+(from+i3)))),found=(await Promise.all(batch)).findIndex(hash=>new Uint8Array(hash).every(
(byte,i3)=>byte===wanted[i3]));if(found>=0)return String(from+found);await new Promise(resolve=>{let{port1,port2}=new MessageChannel;port1.onmessage=resolve,port2.postMessage(null)})}return""}function Challenge({sale,onPass,focus}){let[round,setRound]=s2({kind:sale.challenge,focus}),{kind}=round,halted=kind==="work"&&round.problem,ask=()=>call("POST","/api/sales/{id}/challenges",{id:sale.id},
{body:{kind}}),{data:puzzle,error}=usePoll(async()=>halted?void 0:ask(),[round,sale.id]),answered=_2(""),form=_2(null);function submit(answer){if(!puzzle||answered.current===puzzle.id)return;answered.
current=puzzle.id,retrying(()=>call("POST","/api/sales/{id}/passes",{id:sale.id},{body:{challengeId:puzzle.id,answer}})).then(onPass,problem=>setRound({kind,problem,focus:!0}))}y2(()=>{if(round.focus&&
form.current?.querySelector("input")?.focus(),puzzle?.kind!=="work")return;let solving=new AbortController;return solve(puzzle,solving.signal).then(answer=>solving.signal.aborted||submit(answer)),()=>solving.
abort()},[puzzle]);let restart=(kind2,label,style="plain link")=>html`<button type="button" class=${style} onClick=${()=>setRound({kind:kind2,focus:!0})}>${label}</button>`,body=html`<p class="working" role="status"><${Spinner} />${kind===
"work"?t4("Checking your browser…"):t4("Loading…")}</p>`;return halted||error&&!error.transient?body=html`${restart(kind,t4("Try again"),"button primary")}`:puzzle&&kind!=="work"&&(body=html`<${kind===
"slider"?Slider:Question} key=${puzzle.id} puzzle=${puzzle} />
      <button class="button primary large">${t4("Check")}</button>
      <p class="actions">${restart(kind,t4("New picture"))}${restart("work",t4("Check without a picture"))}</p>`),html`<form class="panel challenge" ref=${form} onSubmit=${withFormValues(({answer})=>submit(
answer))}>
    <h2>${t4("A quick check first")}</h2>
    <${ProblemNotice} problem=${error??round.problem} />
    ${body}
  </form>`}function Question({puzzle:{kind,image,width,height}}){let alt=t4("The question, as a picture. There is also a check without one.");return html`<img src=${image} width=${width} height=${height} alt=${alt} />
    <label>
      <span>${kind==="math"?t4("What is the result?"):t4("Type the characters that you see")}</span>
      <input name="answer" required autocomplete="off" autocapitalize="none" spellcheck=${!1} inputmode=${kind==="math"?"numeric":"text"} />
    </label>`}function Slider({puzzle:{image,width,height,piece,pieceSize,pieceY}}){let[x3,setX]=s2(0),share=(part,whole)=>`${100*part/whole}%`,drag=({buttons,clientX,currentTarget})=>{let box=currentTarget.
getBoundingClientRect(),left=(clientX-box.left)/box.width*width-pieceSize/2;buttons&&setX(Math.round(Math.max(0,Math.min(width-pieceSize,left))))},alt=t4("A picture with a gap. There is also a check w\
ithout one.");return html`<div class="jigsaw" onPointerDown=${drag} onPointerMove=${drag}>
      <img src=${image} width=${width} height=${height} alt=${alt} />
      <img src=${piece} alt="" style=${{left:share(x3,width),top:share(pieceY,height),width:share(pieceSize,width)}} />
    </div>
    <label>
      <span>${t4("Slide the piece into the gap")}</span>
      <input type="range" name="answer" min="0" max=${width-pieceSize} value=${x3}
        onInput=${withValue(value=>setX(Number(value)))} />
    </label>`}var MAX_SPREAD_MS=1e4;function stateOf(ticket,turn){return turn?.open?"called":!ticket||!turn||ticket>turn.upTo?"waiting":ticket>turn.after?"called":"missed"}function Line({sale,now:now2,pass,children}){
let msToDraw=Date.parse(sale.entriesCloseAt)-now2,drawn=!!sale.seed,state=stateOf(pass.ticket,sale.turn),ask=()=>call("GET","/api/sales/{id}/place",{id:sale.id},{headers:{"Sale-Pass":pass.pass}}),running=!!sale.
turn?.endsAt&&!sale.turn?.open,position=usePoll(async()=>drawn&&state!=="missed"&&!sale.turn?.open?ask():void 0,[drawn,state,running]),counted=_2(sale.turn?.number);y2(()=>{if(state!=="waiting"||counted.
current===sale.turn?.number)return;counted.current=sale.turn?.number;let timer=setTimeout(position.refresh,Math.random()*Math.min(MAX_SPREAD_MS,sale.turnSeconds*500));return()=>clearTimeout(timer)},[sale.
turn?.number]);let turnEnd=state==="called"?position.data?.endsAt:sale.turn?.endsAt,turnLeft=running&&turnEnd&&formatDuration(Date.parse(turnEnd)-now2),[title,text]={called:[t4("It is your turn"),turnLeft?
t4("You have {time} to buy.",{time:turnLeft}):t4("You can buy while any are left.")],missed:[t4("Your turn has passed"),t4("Keep this page open. If any are left once everyone has had a turn, you can s\
till buy.")],waiting:drawn?[t4("You are in line"),t4("Keep this page open: it tells you when it is your turn. A reload keeps your place.")]:[t4("You are in the draw"),t4("Places are drawn at random in\
 {time}.",{time:formatDuration(msToDraw)})]}[state];return useTitleAlert(state==="called"?title:""),html`<section class="panel line ${state}">
    <${Steps} reached=${state==="called"?3:drawn?2:1} />
    <h2 aria-live="polite">${title}</h2>
    ${state==="waiting"&&position.data&&html`<${Ahead} position=${position.data} />`}
    <p class="muted">${text}</p>
    ${state==="waiting"&&sale.turn?.number&&turnLeft?html`<p>${t4("Turn {number} ends within {time}.",{number:sale.turn.number,time:turnLeft})}</p>`:null}
    ${!position.error?.transient&&html`<${ProblemNotice} problem=${position.error} />`}
    ${state==="called"&&children}
    <${DrawProof} sale=${sale} ticket=${pass.ticket} />
  </section>`}function Ahead({position}){let people=html`<b>${formatCount(position.ahead)}</b>`,text=position.estimated?tMarkup("about {people} ahead of you",{people}):tMarkup("{people} ahead of you",
{people});return html`<p class="ahead">${text}</p>`}function useTitleAlert(news){y2(()=>{if(!news)return;let prefix=`● ${news} · `;return document.title=prefix+document.title,()=>{document.title=document.
title.replace(prefix,"")}},[news])}var Steps=({reached})=>html`<ol class="track">
  ${[t4("Joined"),t4("In line"),t4("Your turn")].map((name,index)=>html`<li class=${index<reached?"reached":""} aria-current=${index+1===reached&&"step"}>${name}</li>`)}
</ol>`;function DrawProof({sale,ticket}){let code=value=>value&&html`<code>${value}</code>`,evidence=facts([[t4("Your ticket"),code(ticket)],[t4("Hash of the seed"),code(sale.seedHash)],[t4("Seed"),code(
sale.seed)]]);return html`<details>
    <summary>${t4("How the draw is kept fair")}</summary>
    <p class="muted">
      ${t4("Tickets come from a secret seed and each buyer’s id. The seed’s hash is public from the start, and the seed once entries close, so anyone can check the draw.")}
    </p>
    ${evidence}
  </details>`}function Admission({sale,now:now2,pass,setPass,children}){let hasLine=sale.admission==="queue";if(pass?.ticket&&hasLine)return html`<${Line} sale=${sale} now=${now2} pass=${pass}>${children}<//>`;if(pass&&
!hasLine)return html`<p class="verified" role="status"><${Icon} name="check" />${t4("Check passed. You are all set.")}</p>${children}`;if(now2<Date.parse(sale.passesFrom)){let from=formatTime(sale.passesFrom);
return html`<p class="notice info">
      ${hasLine?t4("The line opens on {time}. Come back then to join it.",{time:from}):t4("From {time} you can pass a quick check here, to be ready for the start.",{time:from})}
    </p>`}return hasLine?html`<${JoinLine} sale=${sale} now=${now2} onPass=${setPass} />`:html`<${Challenge} sale=${sale} onPass=${setPass} />`}function JoinLine({sale,now:now2,onPass}){let[{joining,problem},
setProgress]=s2({}),challenged=sale.challenge!=="none";function join(){if(joining)return;setProgress({joining:!0}),challenged||retrying(()=>call("POST","/api/sales/{id}/passes",{id:sale.id},{body:{}})).
then(onPass,problem2=>setProgress({problem:problem2}))}if(joining&&challenged)return html`<${Challenge} sale=${sale} onPass=${onPass} focus />`;let msLeft=Date.parse(sale.entriesCloseAt)-now2,left=formatDuration(
msLeft);return html`<section class="panel">
    <h2>${t4("This sale has a fair line")}</h2>
    <p class="muted">
      ${msLeft>0?t4("Join within {time} to be in the draw for places. Being first gives no advantage.",{time:left}):t4("Places have been drawn. If you have one, you keep it; if not, you join at the ba\
ck.")}
    </p>
    <${ProblemNotice} problem=${problem} />
    <button type="button" class="button primary large" aria-disabled=${!!joining} onClick=${join}>
      ${joining&&html`<${Spinner} />`}${t4("Join the line")}
    </button>
  </section>`}var TRIES=8,RESUME_WITHIN_MS=2*6e4,ORDER_POLL_MS=1e4,isLive=order=>["queued","pending_payment","paid"].includes(order.status);function useAttempt(buyer,sale,{pass,onProblem}){let name=`attempt.${JSON.
stringify([buyer,groupOf(sale)])}`,attempt=useStored(name),[progress,setProgress]=s2({}),sending=_2(null),orderId=attempt?.orderId,{data:order,error}=usePoll(async()=>orderId?get("/api/orders/{id}",{id:orderId}):
void 0,[orderId],order2=>order2&&order2.status!=="paid"&&isLive(order2)?ORDER_POLL_MS:0),isOver=order&&!isLive(order)||error?.code==="not_found";async function send2(sent){if(sending.current)return;sending.
current=new AbortController;let{signal}=sending.current;stored.set(name,sent),setProgress({busy:!0});let headers=pass?{"Sale-Pass":pass}:void 0,post=()=>call("POST","/api/sales/{id}/orders",{id:sent.saleId},
{body:{quantity:sent.quantity},key:sent.key,headers});try{let{id}=await retrying(post,{tries:TRIES,signal,onWait:problem=>setProgress({busy:!0,problem})});stored.set(name,{...sent,unanswered:!1,orderId:id}),
signal.aborted||navigate(url`#/orders/${id}`)}catch(thrown){let problem=thrown;problem.isFinal&&stored.set(name,{...stored.get(name),unanswered:!1}),setProgress({problem}),onProblem(problem)}sending.current=
null}function buy(quantity){let earlier=stored.get(name);earlier?.orderId?navigate(url`#/orders/${earlier.orderId}`):earlier?.unanswered?send2({...earlier,sentAt:now()}):send2({key:earlier?.key??newKey(),
saleId:sale.id,quantity,sentAt:now(),unanswered:!0})}let forget=()=>stored.get(name)?.orderId===orderId&&stored.set(name,null);y2(()=>{isOver&&forget(),attempt&&order?.status==="queued"&&now()-attempt.
sentAt>RESUME_WITHIN_MS&&stored.set(name,{...attempt,orderId:void 0,unanswered:!0})},[isOver,order]),y2(()=>(attempt?.unanswered&&now()-attempt.sentAt<RESUME_WITHIN_MS&&send2(attempt),()=>sending.current?.
abort()),[]);function dismiss(){sending.current||setProgress({})}return{...progress,attempt,order,buy,forget,dismiss}}function usePass(buyer,sale,now2){let name=`pass.${JSON.stringify([buyer,groupOf(sale)])}`,pass=useStored(name);return[pass&&now2<Date.parse(pass.expiresAt)?pass:null,next=>stored.set(name,next)]}function Buying({buyer,sale,phase,now:now2,refresh}){let[pass,setPass]=usePass(buyer,sale,now2),{attempt,order,busy,problem,buy,forget,dismiss}=useAttempt(buyer,sale,{pass:pass?.pass,onProblem({code}){
code==="pass_required"&&setPass(null),refresh()}});y2(dismiss,[sale.id,phase]);function admit(next){setPass(next),dismiss()}if(attempt?.orderId){let more=phase==="open"&&order&&order.status!=="queued"&&
order.quantity<sale.limitPerBuyer;return html`<${Ordered} id=${attempt.orderId} status=${order?.status} onMore=${more&&forget} />`}if(attempt?.unanswered&&(!busy||problem))return html`<${Unanswered} busy=${busy} onRetry=${()=>buy(
attempt.quantity)} />`;if(!busy&&(phase==="sold_out"||phase==="ended"))return null;let form=html`<${BuyForm} sale=${sale} phase=${phase} busy=${busy} onBuy=${buy} />`;return html`<${ProblemNotice} problem=${problem} />
    ${needsPass(sale)?html`<${Admission} sale=${sale} now=${now2} pass=${pass} setPass=${admit}>${form}<//>`:form}`}function BuyForm({sale,phase,busy,onBuy}){let ready=phase==="open"&&!busy,submit=withFormValues(
({quantity="1"})=>ready&&onBuy(Number(quantity))),label=`${t4("Buy now")}${sale.label&&` · ${sale.label}`}`;return html`<form class="buy" onSubmit=${submit}>
    ${sale.limitPerBuyer>1&&html`<label>
        <span>${t4("Quantity")}</span>
        <input type="number" name="quantity" defaultValue="1" min="1" max=${sale.limitPerBuyer} required />
      </label>`}
    <button class="button primary large" aria-disabled=${!ready}>${busy?html`<${Spinner} />${t4("Reserving yours…")}`:label}</button>
  </form>`}var Unanswered=({busy,onRetry})=>html`<div class="panel">
  <p role="status">
    ${busy?t4("No answer yet. We are trying again, and you will not get two orders."):t4("We have had no answer to your order. Try again: if it went through, you get that same order.")}
  </p>
  <button type="button" class="button primary large" aria-disabled=${!!busy} onClick=${onRetry}>
    ${busy?html`<${Spinner} />${t4("Trying again…")}`:t4("Try again")}
  </button>
</div>`,Ordered=({id,status,onMore})=>html`<div class="panel">
  <p role="status">
    ${status==="pending_payment"?t4("Yours is reserved, and waits for your payment."):t4("You have an order in this sale.")}
  </p>
  <a class="button primary large" href=${url`#/orders/${id}`}>${t4("Go to your order")}</a>
  ${onMore&&html`<button type="button" class="button" onClick=${onMore}>${t4("Buy more")}</button>`}
</div>`;function pollEvery(sale){return["sold_out","ended"].includes(sale.phase)||Date.parse(sale.startsAt)-now()>2*quietMs(sale)?quietMs(sale):liveMs(sale)}async function loadSale(id){let sale=await get("/ap\
i/sales/{id}",{id});return noteServerTime(sale.asOf),sale}function SalePage({id}){let buyer=useSession()?.subject,now2=useNow(),polled=usePoll(()=>loadSale(id),[id],pollEvery,{hiddenMs:sale2=>buyer&&sale2.
admission==="queue"&&sale2.phase!=="ended"?hiddenMs(sale2):0}),last=useLastDefined(polled.data),group=last?.label?groupOf(last):"",sizes=(usePoll(async()=>group?loadSales():[],[group],group?listMs:0).
data??[]).filter(size=>groupOf(size)===group),sale=polled.data??sizes.find(size=>size.id===id),product=useProduct(sale?.sku);if(useTitle(sale?.name),!sale||polled.error?.code==="not_found")return html`<${Loading} error=${polled.
error} />`;let phase=phaseAt(sale,now2),over=phase==="sold_out"||phase==="ended";return html`<article class="sale">
    <${Picture} src=${product?.imageUrl} />
    <div class="offer">
      <header>
        <span class="badge ${phases[phase].tone}" role="status">${phases[phase].name}</span>
        <h1>${sale.name}</h1>
        <${Price} sale=${sale} />
      </header>
      <${StaleNotice} error=${polled.error} />
      ${sale.label&&html`<${Sizes} sale=${sale} others=${sizes.filter(size=>size.id!==sale.id)} now=${now2} />`}
      <${Availability} sale=${sale} phase=${phase} now=${now2} />
      ${buyer&&html`<${Buying} key=${buyer+groupOf(sale)} buyer=${buyer} sale=${sale} phase=${phase} now=${now2} refresh=${polled.refresh} />`}
      ${!buyer&&!over&&html`<${SignInButton} label=${phase==="open"?t4("Sign in to buy"):t4("Sign in to be ready")} />`}
      ${over&&html`<${AllSalesLink} />`}
      ${product?.description&&html`<p class="description">${product.description}</p>`}
      <${Terms} sale=${sale} />
    </div>
  </article>`}function Sizes({sale,others,now:now2}){let option=size=>{let phase=phaseAt(size,now2),gone=phase!=="open"&&phase!=="upcoming";return html`<label key=${size.id} class=${gone?"gone":""}>
      <input type="radio" name="size" checked=${size.id===sale.id} onChange=${()=>navigate(url`#/sales/${size.id}`,{replace:!0})} />
      ${size.label||size.name}${gone&&html`<span class="visually-hidden">, ${phases[phase].name}</span>`}
    </label>`};return html`<fieldset class="sizes">
    <legend>${t4("Choose yours")}</legend>
    ${[sale,...others].sort(compareLabels).map(option)}
  </fieldset>`}function Availability({sale,phase,now:now2}){if(phase==="upcoming")return html`<${Countdown} label=${t4("Starts in")} ms=${Date.parse(sale.startsAt)-now2} />`;if(phase==="open"){let stock=formatCount(
sale.stock),time=formatDuration(Date.parse(sale.endsAt)-now2);return html`<div class="stock">
      <strong>${t4("{count} of {stock} left",{count:sale.available,stock})}</strong>
      <span class="muted">${t4("Ends in {time}",{time})}</span>
      <progress max=${sale.stock} value=${sale.available} aria-hidden="true"></progress>
    </div>`}let sentences={reserved:mayReturn,sold_out:sale.label?t4("{size} is sold out. Choose another, or see our other sales.",{size:sale.label}):soldOut,paused:explainProblem({code:"paused"}),ended:explainProblem(
{code:"ended"})};return html`<p class="notice ${phases[phase].tone}">${sentences[phase]}</p>`}function Terms({sale}){let seconds=sale.paymentWindowSeconds,[size,unit]=seconds%3600===0?[3600,"hour"]:seconds%
60===0?[60,"minute"]:[1,"second"],window2=(seconds/size).toLocaleString(locale,{style:"unit",unit,unitDisplay:"long"});return facts([[t4("Limit"),t4("{count} per person",{count:sale.limitPerBuyer})],[
t4("Shipping"),sale.shippingFee?formatMoney(sale.shippingFee):t4("Free")],[t4("Time to pay"),window2],[t4("Starts|form"),formatTime(sale.startsAt)],[t4("Ends|form"),formatTime(sale.endsAt)]])}function Page(){let{parts,query}=useRoute(),[section,id]=parts,buyer=useSession()?.subject,words=query.get("q")?.trim();return section?section==="sales"&&id?html`<${SalePage} id=${id} />`:section!=="o\
rders"&&section!=="account"?html`<${NotFoundPage} />`:buyer?section==="account"?html`<${AccountPage} key=${buyer} buyer=${buyer} />`:id?html`<${OrderPage} key=${buyer+id} id=${id} />`:html`<${OrdersPage} key=${buyer} />`:
html`<${SignInPage} />`:words?html`<${SearchPage} words=${words} />`:html`<${HomePage} />`}function Header(){let{query}=useRoute(),session=useSession(),search=withFormValues(({q})=>navigate(url`#/?q=${q}`)),
words=query.get("q")??"";return html`<header class="top">
    <div class="wrap">
      <a class="brand" href="#/">
        ${config.logoUrl?html`<img src=${config.logoUrl} alt="" />`:html`<span class="mark"><${Icon} name="bolt" /></span>`}
        <span>${config.name}</span>
      </a>
      <form role="search" onSubmit=${search}>
        <${Icon} name="search" />
        <input key=${words} type="search" name="q" defaultValue=${words} maxlength="100" aria-label=${t4("Search")}
          placeholder=${t4("Search|placeholder")} />
      </form>
      <nav aria-label=${t4("Your account|menu")}>
        ${session&&html`<a href="#/orders">${t4("Orders")}</a>`}
        ${session&&html`<a href="#/account" title=${session.subject}>${t4("Account")}</a>`}
        ${!session&&config.signInUrl&&html`<button type="button" class="plain" onClick=${signIn}>${t4("Sign in")}</button>`}
        <${LanguageSwitch} look="plain" />
      </nav>
    </div>
  </header>`}function App(){let{parts,query}=useRoute(),failure2=useSignInFailure(),main=_2(null),pageId=`${parts[0]==="sales"?"sales":parts}?${query}`,shown=_2(pageId);return y2(()=>{shown.current!==
pageId&&(shown.current=pageId,main.current?.focus({preventScroll:!0}),scrollTo(0,0))},[pageId]),html`<${Header} />
    <main class="wrap" ref=${main} tabindex="-1">
      ${failure2&&html`<p class="notice warn" role="alert">${failure2}</p>`}
      <${Page} />
    </main>
    <footer class="wrap muted">
      <span>${config.name}</span>
      <span>${t4("Prices are in {currency} and include tax.",{currency:config.currency})}</span>
    </footer>`}mount(App);
