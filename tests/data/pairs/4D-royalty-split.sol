// A payee that rejects ether blocks the split for all; the fix books shares for later withdrawal.
pragma solidity 0.7.6;

contract RoyaltySplit {
    address payable[] public artists;
    mapping(address => uint256) public due; //+
    constructor(address payable[] memory list) {
        require(list.length > 0 && list.length <= 10, "size");
        artists = list;
    }

    function distribute() external payable {
        uint256 n = artists.length;
        require(msg.value % n == 0, "uneven");
        uint256 i;
        do {
            _pay(artists[i], msg.value / n);
        } while (++i < n);
    }
    function pull() external { //+
        uint256 v = due[msg.sender]; //+
        due[msg.sender] = 0; //+
        msg.sender.transfer(v); //+
    } //+
    function _pay(address payable to, uint256 v) private {
        to.transfer(v); //-
        due[to] += v; //+
    }
}
