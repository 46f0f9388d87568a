pragma solidity 0.6.12;

library Safe {
    function add(uint a, uint b) internal pure returns (uint c) { c = a + b; require(c >= a); }
    function sub(uint a, uint b) internal pure returns (uint) { require(b <= a); return a - b; }
    function mul(uint a, uint b) internal pure returns (uint c) { require(b == 0 || (c = a * b) / b == a); }
    function min(uint a, uint b) internal pure returns (uint r) { assembly { r := xor(a, mul(xor(a, b), lt(b, a))) } }
}

contract Ledger {
    using Safe for uint;
    mapping(address => uint) private held;
    uint private total;

    function put() external payable { held[msg.sender] += msg.value; total += msg.value; }
    function give(address to, uint n) external { require(held[msg.sender] >= n); held[msg.sender] -= n; held[to] += n; }
    function giveSafely(address to, uint n) external { held[msg.sender] = held[msg.sender].sub(n); held[to] = held[to].add(n); }
    function take(uint n) external {
        n = n.min(held[msg.sender]);
        held[msg.sender] -= n;
        total -= n;
        msg.sender.transfer(n);
    }
    function burn(uint n) external { held[msg.sender] -= n; } //~ overflow missing-update
    function burnMany(uint n, uint times) external { //~ missing-update
        uint all = n * times; //~ overflow
        held[msg.sender] = held[msg.sender].sub(all);
    }
    function burnManySafely(uint n, uint times) external { held[msg.sender] = held[msg.sender].sub(n.mul(times)); } //~ missing-update
    function isFunded() external view returns (bool) { return address(this).balance.mul(2) > total; }
}
