// The token wrapper tests the returned data but not the success flag, so an empty revert passes; the fix tests both.
pragma solidity ^0.8.4;

library SafeToken {
    function pull(address token, address from, uint256 amount) internal {
        _invoke(token, abi.encodeWithSelector(0x23b872dd, from, address(this), amount));
    }
    function push(address token, address to, uint256 amount) internal {
        _invoke(token, abi.encodeWithSelector(0xa9059cbb, to, amount));
    }
    function _invoke(address token, bytes memory data) private {
        (bool success, bytes memory ret) = token.call(data);
        require(ret.length == 0 || abi.decode(ret, (bool)), "token failed"); //-
        _verify(success, ret); //+
    }
    function _verify(bool success, bytes memory ret) private pure { //+
        require(success && (ret.length == 0 || abi.decode(ret, (bool))), "token failed"); //+
    } //+
}

contract Locker {
    address public immutable token;
    mapping(address => uint256) public locked;
    constructor(address t) { token = t; }
    function lock(uint256 amount) external {
        SafeToken.pull(token, msg.sender, amount);
        locked[msg.sender] += amount;
    }
    function unlock(uint256 amount) external {
        locked[msg.sender] -= amount;
        SafeToken.push(token, msg.sender, amount);
    }
}
